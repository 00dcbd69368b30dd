#include "ui/core/pointer_recorder.hpp"

#include <algorithm>

#include "scene/animation.hpp"
#include "scene/fields.hpp"
#include "scene/formulas.hpp"
#include "scene/parameters.hpp"
#include "sim/seek.hpp"

namespace spindrift::ui {

namespace {

/// Whether the force works through a field that the pointer reaches.
bool isStirred(const Force& force) {
  return fieldKindOf(force.kind) && peakOf(ownValue(force, "stir")) > 0;
}

/// Whether the layer moves in another way under the one pointer than under the other. A pointer
/// `stirs` while it moves or is pressed.
bool movesDifferently(const Scene& scene, const Layer& layer, const Pointer& held,
                      const Pointer& scripted, bool stirs) {
  const auto follows = [&](const Place& place) {
    return place.anchor == Anchor::pointer && held.at != scripted.at;
  };
  const auto feels = [&](const Force& force) {
    const bool gated = force.when != When::always;
    return !force.muted &&
           ((stirs && isStirred(force)) || (gated && held.pressed != scripted.pressed) ||
            (actsUnder(force, held) && usesPlace(force) && follows(force.at)));
  };
  const auto reads = [&](const FormulaUse& use) {
    const formula::Program& program = *use.program;
    return (held.at != scripted.at &&
            (program.reads(formula::pointerX) || program.reads(formula::pointerY))) ||
           (held.pressed != scripted.pressed && program.reads(formula::pointerPressed));
  };
  const auto isHit = [&](const Overlay& overlay) {
    return overlay.obstacle && !overlay.muted && layer.motion.hitsOverlays && follows(overlay.at);
  };
  const bool circles =
      layer.motion.kind == kernel::moveOrbit || layer.motion.kind == kernel::moveSpiral;
  return takesPart(layer) &&
         (std::ranges::any_of(formulasOf(layer), reads) || follows(layer.emitter.at) ||
          (circles && follows(layer.motion.center)) || std::ranges::any_of(scene.overlays, isHit) ||
          std::any_of(layer.forces.begin(), layer.forces.end(), feels) ||
          std::any_of(
              layer.obstacles.begin(), layer.obstacles.end(),
              [&](const Obstacle& obstacle) { return !obstacle.muted && follows(obstacle.at); }));
}

}  // namespace

void PointerRecorder::follow(const Scene& scene, const Status& status) {
  if (status.looped) {
    *this = {};
  }
  if (status.ticks == 0) {
    return;
  }
  const TickSpan span{scene, status.tick - status.ticks, status.tick, status.pointer, lastAt_};
  lastAt_ = status.byMouse ? std::optional(status.pointer.at) : std::nullopt;
  snapshot_.reset();
  held_.erase(held_.upper_bound(span.from), held_.end());
  for (std::int64_t tick = span.from + 1; status.byMouse && tick <= span.last; ++tick) {
    const Pointer held = span.instantOf(tick).pointer;
    const Pointer scripted = pointerAt(scene, nullptr, tick);
    const bool stirs = held.pressed || held.at != span.instantBefore(tick).pointer.at ||
                       scripted.pressed || scripted.at != pointerAt(scene, nullptr, tick - 1).at;
    if (std::ranges::any_of(scene.layers, [&](const Layer& layer) {
          return movesDifferently(scene, layer, held, scripted, stirs);
        })) {
      held_[tick] = held;
    }
  }
  while (held_.size() > maxKeys) {
    held_.erase(held_.begin());
  }
}

std::shared_ptr<const PointerRecording> PointerRecorder::recordingAt(const Scene& scene,
                                                                     std::int64_t tick) {
  const auto first = held_.lower_bound(goalForPicture(scene, tick).replayFrom - 1);
  if (first == held_.end() || first->first > tick) {
    return nullptr;
  }
  if (!snapshot_) {
    snapshot_ = std::make_shared<PointerRecording>(held_);
  }
  return snapshot_;
}

}  // namespace spindrift::ui
