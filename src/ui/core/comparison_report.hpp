#pragma once

#include <array>
#include <string>

#include "image/image.hpp"

namespace spindrift::ui {

/// What Compare backends found. Each pair has the GPU first, and the CPU second.
struct ComparisonReport {
  bool agrees = false;
  std::string state;
  std::string pixels;
  std::array<std::string, 2> devices;
  std::array<double, 2> milliseconds{};  ///< The median time of a frame.
  std::array<Image, 2> frames;
  Image difference;
};

}  // namespace spindrift::ui
