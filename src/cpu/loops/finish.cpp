#define SPINDRIFT_REGISTERS 2

#include "cpu/loops/pixels.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

namespace {

/// Caches the two glow rows that a picture row lies between, upsampled to the picture's width.
struct GlowRows {
  Planes<float> stretched;
  int cached[2] = {-2, -2};

  int fetch(const Finish& finish, const GridPlanes& glow, int y) {
    const int place = y & 1;
    for (int x = 0; x < stretched.width && cached[place] != y; x += laneCount) {
      storePixels(stretched, x, place,
                  gridAcross(glow, tapAt(counting(x), finish.inverseGlowCell), y));
    }
    cached[place] = y;
    return place;
  }
};

void storeFinished(std::uint8_t* to, const Vec4& levels, int count, bool deep) {
  if (!deep) {
    return storeBytes(reinterpret_cast<uint*>(to), packLevels(levels), count);
  }
  alignas(64) uint words[2 * laneCount];
  storePairs(words, {Uint(Int(levels.x) | (Int(levels.y) << 16)),
                     Uint(Int(levels.z) | (Int(levels.w) << 16))});
  std::memcpy(to, words, static_cast<std::size_t>(count < laneCount ? count : laneCount) * 8);
}

bool isEmpty(const CanvasPlanes& canvas, int x, int y) {
  Int light = loadWidened(canvas.row(0, y) + x) | loadWidened(canvas.row(1, y) + x) |
              loadWidened(canvas.row(2, y) + x);
  if (canvas.channels == 4) {
    light = light | loadWidened(canvas.row(3, y) + x);
  }
  return !anyLane(light != 0);
}

template <class ColorAt>
void storeRow(const Finish& look, const CanvasPlanes& canvas, int y, std::uint8_t* picture,
              ColorAt colorAt) {
  const int width = canvas.width;
  const bool deep = look.levels > 255.0F;
  const std::size_t rowBytes = static_cast<std::size_t>(width) * (deep ? 8 : 4);
  for (int x = 0; x < width; x += laneCount) {
    std::uint8_t* to = picture + y * rowBytes + x * (deep ? 8 : 4);
    prefetchBelow(canvas, x, y);
    for (int byte = 0; byte < 4 * laneCount; byte += 64) {
      __builtin_prefetch(to + rowBytes + byte, 1, 2);
    }
    storeFinished(to, quantised(look, colorAt(x), counting(x), y), width - x, deep);
  }
}

/// Calls colorAt(x, background, whether that varies). A row without plates has a loop of its own,
/// which reads none.
template <class ColorAt>
void finishRow(const Finish& look, const CanvasPlanes& canvas, PlatePixels plates, int y,
               std::uint8_t* picture, ColorAt colorAt) {
  if (const PlateRow row(look, plates, canvas.width, y);
      row.back != nullptr || row.front != nullptr) {
    storeRow(look, canvas, y, picture, [&](int x) {
      if (row.back != nullptr) {
        for (int word = 0; word < laneCount; word += 16) {
          __builtin_prefetch(row.back + row.width + x + word, 0, 2);
        }
      }
      return row.withFront(colorAt(x, row.backgroundAt(look, x), row.back != nullptr), x);
    });
  } else {
    storeRow(look, canvas, y, picture,
             [&](int x) { return colorAt(x, Vec4(look.background), false); });
  }
}

void finishGlowing(const Finish& look, const CanvasPlanes& canvas, const GridPlanes& glow,
                   PlatePixels plates, const Band& band, std::uint8_t* picture) {
  GlowRows rows{{static_cast<float*>(band.scratch), canvas.width, 2, canvas.stride, 3}};
  if (band.continues) {
    const int last = tapAt(band.rows.top - 1, look.inverseGlowCell).first[0];
    rows.cached[last & 1] = last;
    rows.cached[(last + 1) & 1] = last + 1;
  }
  for (int y = band.rows.top; y < band.rows.bottom; ++y) {
    const Tap down = tapAt(y, look.inverseGlowCell);
    const int above = rows.fetch(look, glow, down.first[0]);
    const int below = rows.fetch(look, glow, down.first[0] + 1);
    finishRow(look, canvas, plates, y, picture,
              [&](int x, const Vec4& background, bool /*varies*/) {
                return displayed(look, loadPixels(canvas, x, y),
                                 lerp(loadPixels(rows.stretched, x, above),
                                      loadPixels(rows.stretched, x, below), down.share),
                                 background);
              });
  }
}

void finishPlain(const Finish& look, const CanvasPlanes& canvas, PlatePixels plates, Rows rows,
                 std::uint8_t* picture) {
  Vec4 empty = displayed(look, Vec4(0.0F), Vec4(0.0F), Vec4(look.background));
  for (int y = rows.top; y < rows.bottom; ++y) {
    finishRow(look, canvas, plates, y, picture, [&](int x, const Vec4& background, bool varies) {
      return !varies && isEmpty(canvas, x, y)
                 ? empty
                 : displayed(look, loadPixels(canvas, x, y), Vec4(0.0F), background);
    });
  }
}

}  // namespace

[[gnu::flatten]] void finish(const Finish& plan, CanvasPlanes canvas, const GridPlanes* glow,
                             PlatePixels plates, const Band& band, std::uint8_t* picture) {
  const Finish look = plan;
  withConstant<3, 4>(canvas.channels, [&](int channels) {
    canvas.channels = channels;
    if (glow != nullptr) {
      finishGlowing(look, canvas, *glow, plates, band, picture);
    } else {
      finishPlain(look, canvas, plates, band.rows, picture);
    }
  });
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
