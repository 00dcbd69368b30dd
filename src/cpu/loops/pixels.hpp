#pragma once

#include "cpu/loops/math.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {
namespace {

inline Float loadChannel(const std::uint16_t* from) { return Float(loadWidened(from)); }
inline Float loadChannel(const float* from) { return load(from); }
inline void storeChannel(std::uint16_t* to, Float value) { storeNarrowed(to, Int(value)); }
inline void storeChannel(float* to, Float value) { store(to, value); }

template <class Visit>
void forEachChannel(int channels, Visit visit) {
#pragma GCC unroll 4
  for (int channel = 0; channel < channels; ++channel) {
    visit(channel);
  }
}

template <class T>
Vec4 loadPixels(const Planes<T>& planes, int x, int y) {
  return {loadChannel(planes.row(0, y) + x), loadChannel(planes.row(1, y) + x),
          loadChannel(planes.row(2, y) + x),
          planes.channels == 4 ? loadChannel(planes.row(3, y) + x) : Float(0.0F)};
}

template <class T>
void storePixels(const Planes<T>& planes, int x, int y, const Vec4& pixels) {
  storeChannel(planes.row(0, y) + x, pixels.x);
  storeChannel(planes.row(1, y) + x, pixels.y);
  storeChannel(planes.row(2, y) + x, pixels.z);
  if (planes.channels == 4) {
    storeChannel(planes.row(3, y) + x, pixels.w);
  }
}

/// Fetches the next row into L2. The hardware's own prefetching falls behind with so many planes.
/// Unless it is inlined early, GCC deletes a function that only prefetches.
[[gnu::always_inline]] inline void prefetchBelow(const CanvasPlanes& canvas, int x, int y) {
#pragma GCC unroll 4
  for (int channel = 0; channel < canvas.channels; ++channel) {
    __builtin_prefetch(canvas.row(channel, y + 1) + x, 0, 2);
  }
}

/// A bundle from a row that has `count` more pixels. Plates have no padding to overrun.
inline Uint loadBytes(const uint* from, int count) {
  if (count >= laneCount) {
    return load(from);
  }
  alignas(64) uint words[laneCount]{};
  std::memcpy(words, from, count * sizeof(uint));
  return load(words);
}

inline void storeBytes(uint* to, Uint bytes, int count) {
  if (count >= laneCount) {
    return store(to, bytes);
  }
  alignas(64) uint words[laneCount];
  store(words, bytes);
  std::memcpy(to, words, count * sizeof(uint));
}

/// The plates' pixels in one row. A pointer is null where that plate is transparent.
struct PlateRow {
  const uint* back;
  const uint* front;
  int width;

  PlateRow(const Finish& look, PlatePixels plates, int rowWidth, int y)
      : back(y >= look.backTop && y < look.backBottom ? plates.back + std::ptrdiff_t{y} * rowWidth
                                                      : nullptr),
        front(y >= look.frontTop && y < look.frontBottom
                  ? plates.front + std::ptrdiff_t{y} * rowWidth
                  : nullptr),
        width(rowWidth) {}

  [[nodiscard]] Vec4 backgroundAt(const Finish& look, int x) const {
    const Vec4 plain(look.background);
    return back != nullptr ? plateOver(loadBytes(back + x, width - x), plain) : plain;
  }
  [[nodiscard]] Vec4 withFront(const Vec4& color, int x) const {
    return front != nullptr ? plateOver(loadBytes(front + x, width - x), color) : color;
  }
};

inline Rows overlapOf(Rows a, Rows b) {
  return {a.top > b.top ? a.top : b.top, a.bottom < b.bottom ? a.bottom : b.bottom};
}

/// Views a tile as planes of one long row each.
template <class T>
Planes<T> planesOf(const Tile& tile, int channels) {
  return {static_cast<T*>(tile.pixels), tile.planeLength, 1, tile.planeLength, channels};
}

/// `x` must suit gatherNearby(). Coordinates outside the grid are clamped to its edge.
inline Vec4 gridAt(const GridPlanes& grid, Int x, int y) {
  Int column = min(max(x, 0), grid.width - 1);
  const int row = y < 0 ? 0 : y < grid.height ? y : grid.height - 1;
  return {gatherNearby(grid.row(0, row), column), gatherNearby(grid.row(1, row), column),
          gatherNearby(grid.row(2, row), column), 0.0F};
}

inline Vec4 gridAcross(const GridPlanes& grid, const Tap& across, int y) {
  return lerp(gridAt(grid, across.first, y), gridAt(grid, across.first + 1, y), across.share);
}

}  // namespace
}  // namespace spindrift::cpu::SPINDRIFT_ISA
