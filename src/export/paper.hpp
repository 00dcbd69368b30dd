#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string_view>

#include "base/size.hpp"

namespace spindrift {

constexpr double defaultDpi = 300;
constexpr double maxDpi = 4800;

struct PaperSize {
  glm::dvec2 inches;
  bool turns = false;  ///< Whether the paper is rotated to match the stage's orientation.
};

/// Parses A0 to A5, or a width and a height such as 50x70cm, 594x841mm or 24x36in.
std::optional<PaperSize> parsePaperSize(std::string_view text);

Size pixelsOf(const PaperSize& paper, double dpi, glm::dvec2 stage);

}  // namespace spindrift
