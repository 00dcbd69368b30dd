#include "ui/core/overlay_recorder.hpp"

#include <algorithm>

#include "scene/animation.hpp"
#include "scene/parameters.hpp"

namespace spindrift::ui {

namespace {

/// What is left of an overlay from `from` on, at times that are later by `shift`.
std::optional<Overlay> restOf(const Overlay& whole, double from, double shift) {
  if (whole.muted || (whole.duration > 0 && whole.start + whole.duration <= from)) {
    return std::nullopt;
  }
  Scene holder{.overlays = {whole}};
  Overlay& overlay = holder.overlays[0];
  const double shown = std::max(from - overlay.start, 0.0);
  overlay.duration -= overlay.duration > 0 ? shown : 0;
  overlay.start = std::max(overlay.start + shown + shift, 0.0);
  for (Track* track : tracksOf(holder)) {
    if (!track->keys.empty() && !track->repeat) {
      const Value now = valueAt(*track, {from});
      std::erase_if(track->keys, [&](const Key& key) { return key.at <= from; });
      track->keys.insert(track->keys.begin(), {from, track->value = now});
      std::ranges::for_each(track->keys, [&](Key& key) { key.at = std::max(key.at + shift, 0.0); });
    }
  }
  return overlay;
}

}  // namespace

void OverlayRecorder::follow(const std::vector<Overlay>& overlays, double seconds,
                             double showSeconds) {
  if (std::ranges::equal(overlays, current_, {}, {}, &Current::inShow)) {
    return;
  }
  std::vector<Current> next;
  for (const Overlay& overlay : overlays) {
    const auto kept = std::ranges::find(current_, overlay, &Current::inShow);
    next.push_back(kept != current_.end()
                       ? *kept
                       : Current{overlay, restOf(overlay, showSeconds, seconds - showSeconds)});
  }
  for (auto& [inShow, overlay] : current_) {
    if (overlay && overlay->start < seconds && std::ranges::count(overlays, inShow) == 0) {
      const double shown = seconds - overlay->start;
      overlay->duration = overlay->duration > 0 ? std::min(overlay->duration, shown) : shown;
      ended_.push_back(*overlay);
    }
  }
  current_ = std::move(next);
  while (!ended_.empty() && ended_.size() + current_.size() > maxOverlays) {
    ended_.erase(std::ranges::min_element(ended_, {}, &Overlay::duration));
  }
}

std::vector<Overlay> OverlayRecorder::recorded() const {
  std::vector<Overlay> overlays;
  const auto add = [&](Overlay overlay) {
    overlay.name = unusedName(overlay.name, overlays);
    overlays.push_back(std::move(overlay));
  };
  std::ranges::for_each(ended_, add);
  for (const Current& each : current_) {
    each.inRecording ? add(*each.inRecording) : void();
  }
  return overlays;
}

}  // namespace spindrift::ui
