#include "export/shot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "scene/audio.hpp"

namespace spindrift {

namespace {

/// Returns the loop's length in frames.
std::int64_t snapLoop(Scene& scene, Shot& shot) {
  const FrameRate rate = shot.rate;
  const std::int64_t common = std::gcd(rate.frames, rate.seconds * scene.tickRate);
  const std::int64_t ticksToMeet = rate.seconds * scene.tickRate / common;
  std::int64_t frames = 0;
  std::int64_t ticks = 0;
  if (ticksToMeet <= scene.tickRate) {
    const std::int64_t meetings = std::max<std::int64_t>(
        1, std::llround(scene.loop * real(scene.tickRate) / real(ticksToMeet)));
    frames = meetings * rate.frames / common;
    ticks = meetings * ticksToMeet;
  } else {
    // At 29.97 fps, frames and ticks coincide only every 17 s, so time is stretched slightly.
    frames = std::max<std::int64_t>(1, rate.frameAt(scene.loop));
    ticks =
        std::max<std::int64_t>(1, std::llround(real(frames * scene.tickRate) / rate.perSecond()));
    shot.clock = {frames * scene.tickRate, ticks};
  }
  const double seconds = real(frames) / rate.perSecond();
  if (std::abs(seconds - scene.loop) > 1e-9) {
    shot.notice = fmt::format("the loop snaps from {} s to {:.6g} s: {} ticks and {} frames",
                              scene.loop, seconds, ticks, frames);
  }
  scene.loop = real(ticks) / real(scene.tickRate);
  return frames;
}

}  // namespace

FrameRate usualRateOf(const Scene& scene) {
  const auto& video = scene.backdrop.file.video;
  return video ? frameRateOf(*video) : FrameRate{scene.tickRate, 1};
}

Shot planShot(Scene& scene, const ShotRequest& request, bool moving) {
  Shot shot;
  shot.clock = shot.rate = request.rate.value_or(usualRateOf(scene));
  const std::int64_t whole =
      scene.loop > 0 ? snapLoop(scene, shot) : shot.rate.frameAt(lengthOf(scene));
  if (request.frames) {
    shot.first = request.frames->first;
    shot.count = request.frames->last - shot.first + 1;
  } else if (request.duration || moving) {
    shot.first = shot.rate.frameAt(request.at.value_or(0));
    const bool ends =
        (scene.audio.song || scene.backdrop.file.video || isShow(scene)) && scene.loop == 0;
    const std::int64_t rest = ends ? whole - shot.first : whole;
    if (ends && rest <= 0 && shot.first > 0 && !request.duration) {
      throw InputError("--at {:g} is past the end of the {}, at {:.4g} s; give a --duration",
                       request.at.value_or(0),
                       isShow(scene)      ? "show"
                       : scene.audio.song ? "song"
                                          : "scene",
                       lengthOf(scene));
    }
    shot.count =
        std::max<std::int64_t>(1, request.duration ? shot.rate.frameAt(*request.duration) : rest);
  } else {
    shot.first = shot.rate.frameAt(request.at.value_or(scene.poster));
  }
  if (real(shot.first + shot.count - 1) / shot.rate.perSecond() > maxSeconds) {
    throw InputError("the last frame lies past the limit of {:g} s", maxSeconds);
  }
  return shot;
}

}  // namespace spindrift
