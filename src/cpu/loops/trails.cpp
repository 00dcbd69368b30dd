// The blur and the fade, in one pass over a band.
//
// A 32-bit lane holds two neighbouring pixels of a channel, which a mask and a shift separate. That
// needs no shuffles, and the two pixels' boxes share most of their sum.

#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

namespace {

constexpr int pixelsAtOnce = 2 * laneCount;

struct PixelPair {
  Int even;
  Int odd;

  friend PixelPair operator+(PixelPair a, PixelPair b) { return {a.even + b.even, a.odd + b.odd}; }
  friend PixelPair operator-(PixelPair a, PixelPair b) { return {a.even - b.even, a.odd - b.odd}; }
};

PixelPair loadPixelPair(const std::uint16_t* from) {
  Uint both = load(reinterpret_cast<const uint*>(from));
  return {Int(both & 0xffffU), Int(both >> 16U)};
}

void storePixelPair(std::uint16_t* to, PixelPair pair) {
  store(reinterpret_cast<uint*>(to), Uint(pair.even | (pair.odd << 16)));
}

/// A pixel pair for each channel. Alpha is 0 if the canvas has no alpha plane.
struct Colors {
  PixelPair channels[4]{{0, 0}, {0, 0}, {0, 0}, {0, 0}};

  [[nodiscard]] Vec4 of(Int PixelPair::*half) const {
    return {Float(channels[0].*half), Float(channels[1].*half), Float(channels[2].*half),
            Float(channels[3].*half)};
  }
  static Colors from(const Vec4& even, const Vec4& odd) {
    return {{{Int(even.x), Int(odd.x)},
             {Int(even.y), Int(odd.y)},
             {Int(even.z), Int(odd.z)},
             {Int(even.w), Int(odd.w)}}};
  }
};

void storeColors(const CanvasPlanes& planes, int x, int y, const Colors& colors) {
  forEachChannel(planes.channels,
                 [&](int c) { storePixelPair(planes.row(c, y) + x, colors.channels[c]); });
}

struct BoxSums {
  Colors inside;
  Colors ends;

  [[nodiscard]] Colors mean(const Fading& fading) const {
    return Colors::from(blurred(fading, inside.of(&PixelPair::even), ends.of(&PixelPair::even)),
                        blurred(fading, inside.of(&PixelPair::odd), ends.of(&PixelPair::odd)));
  }
};

Colors fadedColors(const Fading& fading, const Colors& colors) {
  return Colors::from(faded(fading, colors.of(&PixelPair::even)),
                      faded(fading, colors.of(&PixelPair::odd)));
}

/// Whether any light is in the run at x, or within `reach` pixels of it.
bool hasLightNear(const CanvasPlanes& canvas, int x, int y, int reach) {
  Uint light = 0U;
  const auto addRun = [&](int left) {
    forEachChannel(canvas.channels, [&](int c) {
      light = light | load(reinterpret_cast<const uint*>(canvas.row(c, y) + left));
    });
  };
  addRun(x - reach);
  for (int left = x + reach; left > x - reach; left -= pixelsAtOnce) {
    addRun(left);
  }
  return anyLane(light != 0U);
}

Colors blurredAcross(const Fading& fading, const CanvasPlanes& from, int x, int y) {
  const auto pairAt = [&](int channel, int pair) {
    return loadPixelPair(from.row(channel, y) + x - fading.radius - 1 + 2 * pair);
  };
  Int shared[4]{0, 0, 0, 0};
  for (int pair = 1; pair <= fading.radius; ++pair) {
    forEachChannel(from.channels, [&](int c) {
      const PixelPair middle = pairAt(c, pair);
      shared[c] = shared[c] + middle.even + middle.odd;
    });
  }
  BoxSums box;
  forEachChannel(from.channels, [&](int c) {
    const PixelPair first = pairAt(c, 0);
    const PixelPair last = pairAt(c, fading.radius + 1);
    box.inside.channels[c] = {shared[c] + first.odd, shared[c] + last.even};
    box.ends.channels[c] = first + last;
  });
  return box.mean(fading);
}

/// The box that slides down one run of columns.
struct Column {
  alignas(64) int inside[4][pixelsAtOnce];
  int rowsUntilDark;  ///< At 0, everything in the box is zero, so darkness needs no work.
};

/// One row of a run, blurred horizontally.
using BlurredRun = std::uint16_t[4][pixelsAtOnce];

/// The rows of the box that one step down reads and writes.
struct BoxRows {
  BlurredRun* entering;
  const BlurredRun* leaving;
  const BlurredRun* oldest;
};

Colors blurredDown(const Fading& fading, int channels, Column& column, const BoxRows& rows,
                   int run) {
  BoxSums box;
  forEachChannel(channels, [&](int c) {
    int* sums = column.inside[c];
    const PixelPair inside{load(sums), load(sums + laneCount)};
    const PixelPair newest = loadPixelPair(rows.entering[run][c]);
    const PixelPair next = inside + newest - loadPixelPair(rows.leaving[run][c]);
    store(sums, next.even);
    store(sums + laneCount, next.odd);
    box.inside.channels[c] = inside;
    box.ends.channels[c] = newest + loadPixelPair(rows.oldest[run][c]);
  });
  return box.mean(fading);
}

/// The scratch holds the columns, and a ring of the horizontally blurred rows that the box spans.
void blurAndFade(const Fading& fading, const CanvasPlanes& from, const CanvasPlanes& to,
                 const Band& band) {
  const int end = fading.radius + 1;
  const int span = 2 * end + 1;
  const int runs = (from.width + pixelsAtOnce - 1) / pixelsAtOnce;
  auto* columns = static_cast<Column*>(band.scratch);
  auto* ring = reinterpret_cast<BlurredRun*>(columns + runs);
  if (!band.continues) {
    std::memset(band.scratch, 0, runs * (sizeof(Column) + span * sizeof(BlurredRun)));
  }
  const auto ringRow = [&](int y) { return ring + (y + 2 * span) % span * runs; };
  for (int y = band.rows.top - (band.continues ? 0 : 2 * end); y < band.rows.bottom; ++y) {
    const BoxRows rows{ringRow(y + end), ringRow(y - end + 1), ringRow(y - end)};
    const bool enters = y + end >= 0 && y + end < from.height;
    for (int run = 0, x = 0; run < runs; ++run, x += pixelsAtOnce) {
      prefetchBelow(from, x, y + end);
      Colors newest;
      if (enters && hasLightNear(from, x, y + end, end)) {
        newest = blurredAcross(fading, from, x, y + end);
        columns[run].rowsUntilDark = span + 1;
      }
      forEachChannel(from.channels,
                     [&](int c) { storePixelPair(rows.entering[run][c], newest.channels[c]); });
    }
    for (int run = 0, x = 0; run < runs; ++run, x += pixelsAtOnce) {
      prefetchBelow(to, x, y);
      Colors result;
      if (Column& column = columns[run]; column.rowsUntilDark > 0) {
        --column.rowsUntilDark;
        result = fadedColors(fading, blurredDown(fading, from.channels, column, rows, run));
      }
      if (y >= band.rows.top) {
        storeColors(to, x, y, result);
      }
    }
  }
}

void fadeOnly(const Fading& fading, const CanvasPlanes& from, const CanvasPlanes& to, Rows rows) {
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int x = 0; x < from.width; x += pixelsAtOnce) {
      prefetchBelow(from, x, y);
      prefetchBelow(to, x, y);
      Colors colors;
      forEachChannel(from.channels,
                     [&](int c) { colors.channels[c] = loadPixelPair(from.row(c, y) + x); });
      storeColors(to, x, y, fadedColors(fading, colors));
    }
  }
}

}  // namespace

[[gnu::flatten]] void fade(const Fading& plan, CanvasPlanes from, CanvasPlanes to,
                           const Band& band) {
  Fading fading = plan;
  withConstant<3, 4>(from.channels, [&](int channels) {
    from.channels = to.channels = channels;
    fading.flash = channels == 4 ? fading.flash : 0;
    if (fading.inverseWidth < 1.0F) {
      blurAndFade(fading, from, to, band);
    } else {
      fadeOnly(fading, from, to, band.rows);
    }
  });
  // The blur writes into a row's padding, which must stay zero.
  for (int channel = 0; channel < to.channels; ++channel) {
    for (int y = band.rows.top; y < band.rows.bottom; ++y) {
      std::memset(to.row(channel, y) + to.width, 0, sizeof *to.data * pixelsAtOnce);
    }
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
