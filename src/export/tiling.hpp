#pragma once

#include "sim/view.hpp"

namespace spindrift {

constexpr int maxPrintSide = 30'000;
constexpr int leastTileSide = 16;

/// A picture cut into tiles, row by row. Each is drawn with a margin as wide as its trails blur.
class Tiling {
 public:
  /// With no `side`, tiles are as large as a print's memory allows.
  Tiling(const Scene& scene, const View& whole, std::optional<int> side);

  [[nodiscard]] int count() const { return static_cast<int>(grid_.area()); }
  [[nodiscard]] PixelRect tile(int index) const;
  /// The tile with its margins.
  [[nodiscard]] PixelRect drawn(int index) const;
  [[nodiscard]] View viewOf(int index) const;
  /// No tile's is larger.
  [[nodiscard]] View largestView() const;

 private:
  View whole_;
  int margin_;
  Size tile_;
  Size grid_;
};

}  // namespace spindrift
