#pragma once

#include "sim/view.hpp"

namespace spindrift {

constexpr int maxPrintSide = 30'000;
constexpr int leastTileSide = 16;

/// Splits a picture into tiles, in row order. Each is drawn with a margin for blur and refraction.
class Tiling {
 public:
  /// Without a `side`, tiles are as large as the memory budget allows.
  Tiling(const Scene& scene, const View& whole, std::optional<int> side);

  [[nodiscard]] int count() const { return static_cast<int>(grid_.area()); }
  [[nodiscard]] PixelRect tile(int index) const;
  /// The tile with its margins.
  [[nodiscard]] PixelRect drawn(int index) const;
  [[nodiscard]] View viewOf(int index) const;
  /// A view that is at least as large as that of any tile.
  [[nodiscard]] View largestView() const;

 private:
  View whole_;
  int margin_;
  Size tile_;
  Size grid_;
};

}  // namespace spindrift
