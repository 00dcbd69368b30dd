#pragma once

#include <algorithm>
#include <cstddef>

namespace spindrift {

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  bool operator==(const Size&) const = default;
};

template <class T>
constexpr T divideUp(T amount, T unit) {
  return (amount + unit - 1) / unit;
}

/// Keeps the shape, and makes the longer side at most `longest`.
constexpr Size shrunkToFit(Size size, int longest) {
  const long long longer = std::max({size.width, size.height, longest});
  const auto side = [&](long long length) {
    return std::max(static_cast<int>((length * longest + longer / 2) / longer), 1);
  };
  return {side(size.width), side(size.height)};
}

/// The columns and rows of square cells that it takes to cover `size`.
constexpr Size cellsOf(Size size, int side) {
  return {divideUp(size.width, side), divideUp(size.height, side)};
}

}  // namespace spindrift
