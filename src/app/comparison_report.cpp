#include "app/comparison_report.hpp"

#include <fmt/format.h>

#include <cmath>

namespace spindrift {

namespace {

Json stateJson(const std::optional<StateDifference>& state) {
  if (!state) {
    return nullptr;
  }
  return {{"tick", state->tick},
          {"layer", state->layer},
          {"particle", state->slot},
          {"field", state->field},
          {"gpu", state->first},
          {"cpu", state->second},
          {"difference", state->first - state->second},
          {"particles", state->particles}};
}

}  // namespace

Json jsonOf(const Comparison& result, std::int64_t count) {
  return {{"same", result.agrees()},
          {"count", count},
          {"ticks", result.ticks},
          {"first_difference", stateJson(result.state)},
          {"differing_pixels", result.pixels.pixels},
          {"largest_pixel_difference", result.pixels.largest},
          {"pixel_tolerance", result.tolerance}};
}

std::string stateText(const Comparison& result, std::int64_t count) {
  const std::optional<StateDifference>& state = result.state;
  if (!state) {
    return fmt::format("identical, in {} particles through {} ticks", count, result.ticks);
  }
  return fmt::format(
      "differs first at tick {}, layer '{}', particle {}, field {}: gpu {:.9g}, cpu {:.9g}, by "
      "{:.3g} ({} particles of the layer differ)",
      state->tick, state->layer, state->slot, state->field, state->first, state->second,
      std::abs(state->first - state->second), state->particles);
}

std::string pixelsText(const Comparison& result) {
  if (result.pixels.pixels == 0) {
    return fmt::format("identical, all {}", result.first.size.area());
  }
  return fmt::format("{} of {} differ, by at most {} of 255; the tolerance for this scene is {}",
                     result.pixels.pixels, result.first.size.area(), result.pixels.largest,
                     result.tolerance);
}

}  // namespace spindrift
