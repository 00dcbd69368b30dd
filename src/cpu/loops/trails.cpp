// The blur and the fade, in one pass over a band.
//
// A 32-bit lane holds two neighbouring pixels of a channel, which a mask and a shift separate. That
// needs no shuffles, and the two pixels' boxes share most of their sum.

#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/math.hpp"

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

template <class Visit>
void forEachChannel(int channels, Visit visit) {
#pragma GCC unroll 4
  for (int channel = 0; channel < channels; ++channel) {
    visit(channel);
  }
}

void storeColors(const CanvasPlanes& planes, int x, int y, const Colors& colors) {
  forEachChannel(planes.channels,
                 [&](int c) { storePixelPair(planes.row(c, y) + x, colors.channels[c]); });
}

struct BoxSums {
  Colors inside;
  Colors ends;

  [[nodiscard]] bool isDark(int channels) const {
    Int light = 0;
    forEachChannel(channels, [&](int c) {
      const PixelPair all = inside.channels[c] + ends.channels[c];
      light = light | all.even | all.odd;
    });
    return !anyLane(light != 0);
  }
  [[nodiscard]] Vec4 mean(const Fading& fading, Int PixelPair::*half) const {
    return blurred(fading, inside.of(half), ends.of(half));
  }
};

void blurRow(const Fading& fading, const CanvasPlanes& from, int y, const CanvasPlanes& to,
             int row) {
  const bool outside = y < 0 || y >= from.height;
  for (int x = 0; x < from.width; x += pixelsAtOnce) {
    BoxSums box;
    forEachChannel(from.channels, [&](int c) {
      const std::uint16_t* pixels = from.row(c, outside ? 0 : y) + x - fading.radius - 1;
      const PixelPair first = loadPixelPair(pixels);
      Int shared = 0;
      for (int pair = 1; pair <= fading.radius; ++pair) {
        const PixelPair middle = loadPixelPair(pixels + 2 * pair);
        shared = shared + middle.even + middle.odd;
      }
      const PixelPair last = loadPixelPair(pixels + 2 * fading.radius + 2);
      box.inside.channels[c] = {shared + first.odd, shared + last.even};
      box.ends.channels[c] = first + last;
    });
    if (outside || box.isDark(from.channels)) {
      storeColors(to, x, row, {});
    } else {
      storeColors(
          to, x, row,
          Colors::from(box.mean(fading, &PixelPair::even), box.mean(fading, &PixelPair::odd)));
    }
  }
}

/// `ring` holds the horizontally blurred rows that the box spans, and `sums` their running sum.
void blurAndFade(const Fading& fading, const CanvasPlanes& from, const CanvasPlanes& to,
                 const Band& band) {
  const int end = fading.radius + 1;
  const int span = 2 * end + 1;
  const CanvasPlanes ring{static_cast<std::uint16_t*>(band.scratch), 0, span, from.stride,
                          from.channels};
  const Planes<int> sums{reinterpret_cast<int*>(ring.row(from.channels, 0)), 0, 1, from.stride, 0};
  if (!band.continues) {
    std::memset(ring.data, 0, sizeof *ring.data * from.stride * (span + 2) * from.channels);
  }
  const auto placeOf = [&](int y) { return (y + 2 * span) % span; };
  for (int y = band.rows.top - (band.continues ? 0 : 2 * end); y < band.rows.bottom; ++y) {
    const int entering = placeOf(y + end);
    const int oldest = placeOf(y - end);
    const int leaving = placeOf(y - end + 1);
    blurRow(fading, from, y + end, ring, entering);
    for (int x = 0; x < from.width; x += pixelsAtOnce) {
      BoxSums box;
      forEachChannel(from.channels, [&](int c) {
        int* sum = sums.row(c, 0) + x;
        const PixelPair inside{load(sum), load(sum + laneCount)};
        const PixelPair newest = loadPixelPair(ring.row(c, entering) + x);
        const PixelPair next = inside + newest - loadPixelPair(ring.row(c, leaving) + x);
        store(sum, next.even);
        store(sum + laneCount, next.odd);
        box.inside.channels[c] = inside;
        box.ends.channels[c] = newest + loadPixelPair(ring.row(c, oldest) + x);
      });
      if (y < band.rows.top) {
        continue;
      }
      if (box.isDark(from.channels)) {
        storeColors(to, x, y, {});
      } else {
        storeColors(to, x, y,
                    Colors::from(faded(fading, box.mean(fading, &PixelPair::even)),
                                 faded(fading, box.mean(fading, &PixelPair::odd))));
      }
    }
  }
}

void fadeOnly(const Fading& fading, const CanvasPlanes& from, const CanvasPlanes& to, Rows rows) {
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int x = 0; x < from.width; x += pixelsAtOnce) {
      Colors colors;
      forEachChannel(from.channels,
                     [&](int c) { colors.channels[c] = loadPixelPair(from.row(c, y) + x); });
      storeColors(to, x, y,
                  Colors::from(faded(fading, colors.of(&PixelPair::even)),
                               faded(fading, colors.of(&PixelPair::odd))));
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
