#pragma once

#include "app/report.hpp"
#include "measure/comparison.hpp"

// A comparison of the gpu backend with the cpu's, over `count` particles, as it is reported.
namespace spindrift {

Json jsonOf(const Comparison& result, std::int64_t count);
std::string stateText(const Comparison& result, std::int64_t count);
std::string pixelsText(const Comparison& result);

}  // namespace spindrift
