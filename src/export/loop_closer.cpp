#include "export/loop_closer.hpp"

#include <fmt/format.h>

#include "base/numbers.hpp"
#include "export/frame_source.hpp"
#include "export/tone_mapping.hpp"
#include "scene/fields.hpp"

namespace spindrift {

std::string LoopCloser::noticeFor(const Scene& scene) {
  return fmt::format("{}, so the loop closes by a cross-fade over its last {:.3g} s",
                     hasFields(scene) ? "particles that act on each other never repeat"
                                      : "a parent, a child or a ribbon outlives the loop",
                     real(crossFadeTicksOf(scene)) / real(scene.tickRate));
}

LoopCloser::LoopCloser(const Simulation& first, const std::function<void(Simulation&)>& prepare)
    : length_(loopLengthOf(first.scene())),
      fade_(crossFadeTicksOf(first.scene())),
      backend_(first.backend().makeSibling()),
      leadIn_(*backend_, first.scene(), first.view()) {
  prepare(leadIn_);
}

TickTime LoopCloser::wrapped(TickTime time) const {
  return {wrapTick(time.tick, length_), time.between};
}

bool LoopCloser::approach(TickTime time) {
  return !fadesAt(time) || leadIn_.approachFrame({time.tick - length_, time.between}) == 0;
}

std::future<Image> LoopCloser::blended(TickTime time, std::future<Image> frame) {
  if (!fadesAt(time)) {
    return frame;
  }
  leadIn_.show({time.tick - length_, time.between});
  const double progress = (real(time.tick - length_ + fade_) + time.between) / real(fade_);
  return mixed(std::move(frame), requestFrame(leadIn_), progress * progress * (3 - 2 * progress));
}

}  // namespace spindrift
