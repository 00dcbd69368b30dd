#include "sim/plan.hpp"

#include <cmath>

namespace spindrift {

float narrow(double x) { return std::abs(x) < 1e-12 ? 0 : static_cast<float>(x); }

glm::vec2 narrow(glm::dvec2 v) { return {narrow(v.x), narrow(v.y)}; }

glm::vec4 narrow(const glm::dvec4& v) {
  return {narrow(v.x), narrow(v.y), narrow(v.z), narrow(v.w)};
}

kernel::Interval intervalOf(const Range& range, Moment moment, double factor) {
  const double low = numberAt(range.min, moment) * factor;
  return {narrow(low), narrow(numberAt(range.max, moment) * factor - low), range.distribution};
}

}  // namespace spindrift
