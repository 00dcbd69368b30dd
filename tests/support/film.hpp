#pragma once

#include <span>

#include "sim/simulation.hpp"

namespace spindrift::test {

/// A stretch of a scene at 60 frames a second, as the mean colours of a coarse grid of cells.
class Film {
 public:
  Film(const Scene& scene, Size size, double from, double to);

  /// The mean difference between two moments, in sRGB levels of 255.
  [[nodiscard]] double change(double first, double second) const;
  /// The mean of that over a short time from each of these moments.
  [[nodiscard]] double changeAfter(std::span<const double> moments) const;
  /// How much the mean brightness rises or falls in that same time, in the same levels.
  [[nodiscard]] double brighteningAfter(std::span<const double> moments) const;

  /// WCAG 2.2's measure of flashing. It is the largest share of any third by a third of the picture
  /// that flashes more than three times within a second, in luminance or in red. The limit is 0.25.
  [[nodiscard]] double flashingArea() const;

 private:
  using Frame = std::vector<glm::vec3>;

  [[nodiscard]] const Frame& frameAt(double seconds) const;

  double from_;
  std::vector<Frame> frames_;
};

}  // namespace spindrift::test
