#pragma once

#include <cmath>
#include <cstdint>

namespace spindrift {

constexpr double real(std::int64_t whole) { return static_cast<double>(whole); }

/// The place value of the last of `digits` significant digits of `count`. It is at least 1.
inline double significantUnit(double count, int digits) {
  return std::pow(10, std::fmax(0, std::floor(std::log10(count)) + 1 - digits));
}

}  // namespace spindrift
