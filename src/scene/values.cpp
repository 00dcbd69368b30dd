#include "scene/values.hpp"

#include <algorithm>

namespace spindrift {

Gradient::Gradient(const std::vector<Range>& values) {
  const auto gaps = static_cast<double>(std::max<std::size_t>(values.size(), 2) - 1);
  for (const Range& value : values) {
    stops.push_back({static_cast<double>(stops.size()) / gaps, value});
  }
}

}  // namespace spindrift
