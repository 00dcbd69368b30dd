#pragma once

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

/// The columns and rows of square cells that it takes to cover `size`.
constexpr Size cellsOf(Size size, int side) {
  return {divideUp(size.width, side), divideUp(size.height, side)};
}

}  // namespace spindrift
