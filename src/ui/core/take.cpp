#include "ui/core/take.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <utility>

#include "base/numbers.hpp"
#include "scene/audio.hpp"

namespace spindrift::ui {

int recordKey(Track& track, const Key& key) {
  std::vector<Key>& keys = track.keys;
  const bool standsStill = keys.size() >= 2 && keys.back().value == key.value &&
                           keys[keys.size() - 2].value == key.value;
  (standsStill ? keys.back() : keys.emplace_back()) = key;
  track.value = keys.front().value;
  return standsStill ? 0 : 1;
}

Take::Take(Scene scene) {
  for (const Track* track : tracksOf(scene)) {
    if (track->follow && isControl(track->follow->signal.kind)) {
      ++controls_[track->follow->signal].followers;
    }
  }
}

Take Take::of(const Scene& scene, const PointerRecording& recording, std::int64_t last) {
  Take take;
  for (std::int64_t tick = 0; tick <= last && !take.full(); ++tick) {
    take.add(real(tick) / real(scene.tickRate), pointerAt(scene, &recording, tick),
             recording.contains(tick));
  }
  return take;
}

void Take::add(double seconds, const Pointer& pointer, bool byMouse) {
  if (path_.keys.empty() || seconds > path_.keys.back().at) {
    const glm::dvec2 at =
        glm::clamp(glm::round(pointer.at * 100.0) / 100.0, -maxDistance, maxDistance);
    touched_ = touched_ || byMouse;
    const bool leaps = std::exchange(byMouse_, byMouse) != byMouse && begun();
    addKey(path_, {seconds, {at, 0, 0}, leaps ? Ease::step : Ease::linear});
    addKey(pressed_, {seconds, {pointer.pressed ? 1 : 0, 0, 0, 0}, Ease::step});
  }
}

void Take::addControls(double seconds, const Signals& played, double playedAt) {
  for (auto& [signal, control] : controls_) {
    if (control.track.keys.empty() || seconds > control.track.keys.back().at) {
      addKey(control.track,
             {seconds, Value(std::round(played.valueOf(signal, {}, playedAt) * 1e3) / 1e3)},
             control.followers);
    }
  }
}

std::optional<Scene> Take::appliedTo(Scene scene) const {
  if (path_.keys.size() < 2) {
    return std::nullopt;
  }
  for (Track* track : tracksOf(scene)) {
    const auto played = track->follow ? controls_.find(track->follow->signal) : controls_.end();
    if (track->follow && played != controls_.end() && !played->second.track.keys.empty()) {
      Track keyed = played->second.track;
      for (Key& key : keyed.keys) {
        key.value = glm::mix(track->value, track->follow->high, key.value.x);
        key.value = glm::clamp(key.value, glm::min(track->value, track->follow->high),
                               glm::max(track->value, track->follow->high));
      }
      keyed.value = keyed.keys.front().value;
      *track = std::move(keyed);
    }
  }
  if (touched_) {
    scene.pointer.path = {Anchor::stage, path_};
    scene.pointer.pressed = pressed_;
  }
  scene.duration = std::max(scene.duration, seconds());
  return scene;
}

}  // namespace spindrift::ui
