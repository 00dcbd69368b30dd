// Plans the trails' feedback and the kaleidoscope.

#include <cmath>
#include <glm/common.hpp>

#include "base/numbers.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

/// It changes nothing. Only the frame is read, so the window shows what an export would.
kernel::Warp identityFor(const View& view) {
  const PixelRect frame = frameOf(view);
  const glm::ivec2 size(view.size.width, view.size.height);
  const glm::ivec2 first = glm::clamp(frame.corner, glm::ivec2(0), size - 1);
  const glm::ivec2 end = glm::clamp(frame.end(), first + 1, size);
  const glm::vec2 center = glm::vec2(frame.corner + frame.end() - 1) / 2.0F;
  return {.center = center,
          .right = {1, 0},
          .down = {0, 1},
          .reach = {1e9F, 1e9F},
          .origin = center,
          .left = first.x,
          .end = end.x,
          .top = first.y,
          .bottom = end.y};
}

}  // namespace

std::optional<kernel::Warp> planFeedback(const Scene& scene, const View& view,
                                         const FrameTiming& timing) {
  if (!feedsBack(scene.trails)) {
    return std::nullopt;
  }
  const double seconds = real(timing.ticks) / real(scene.tickRate);
  const Trails& trails = scene.trails;
  // A pixel looks back to where its light was, so the map is the inverse of the motion.
  const glm::dvec2 right = directionOf(-numberAt(trails.turn, timing.moment) * seconds) *
                           std::pow(numberAt(trails.zoom, timing.moment), -std::min(seconds, 1.0));
  const glm::dvec2 down(-right.y, right.x);
  const glm::dvec2 drift = glm::dvec2(valueAt(trails.drift, timing.moment)) * seconds *
                           Projection(scene, view, timing.moment).fitScale;
  kernel::Warp warp = identityFor(view);
  warp.right = narrow(right);
  warp.down = narrow(down);
  warp.origin = narrow(glm::dvec2(warp.center) - right * drift.x - down * drift.y);
  return warp;
}

/// The mirrors cut the picture into twice as many sectors, numbered clockwise from the top. Each
/// reflection halves the sectors that a pixel can lie in, until it is in the first. That one is
/// then mapped to the sector that holds the middle of the right edge, which shows as it is.
std::optional<kernel::Warp> planMirrors(const Scene& scene, const View& view) {
  const std::int64_t mirrors = scene.look.mirrors;
  if (mirrors == 0) {
    return std::nullopt;
  }
  const double sector = 180 / real(mirrors);
  kernel::Warp warp = identityFor(view);
  for (std::int64_t sectors = 2 * mirrors; sectors > 1; ++warp.mirrorCount) {
    sectors = (sectors + 1) / 2;
    warp.mirrors[warp.mirrorCount] = narrow(Value(directionOf(real(sectors) * sector), 0, 0));
  }
  const std::int64_t source = mirrors / 2;
  const bool isReflected = source % 2 != 0;
  const glm::dvec2 turn = directionOf(real(source + (isReflected ? 1 : 0)) * sector);
  warp.right = narrow(isReflected ? -turn : turn);
  warp.down = narrow(glm::dvec2(-turn.y, turn.x));
  const Size frame = frameOf(view).size;
  warp.reach = (glm::vec2(frame.width, frame.height) - 1.0F) / 2.0F;
  return warp;
}

}  // namespace spindrift
