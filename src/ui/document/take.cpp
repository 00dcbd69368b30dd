#include "ui/document/take.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "base/numbers.hpp"
#include "scene/parameters.hpp"

namespace spindrift::ui {

namespace {

/// While a value stands still, its last key slides along instead of gaining company.
void addKey(Track& track, const Key& key) {
  std::vector<Key>& keys = track.keys;
  if (keys.size() >= 2 && keys.back().value == key.value &&
      keys[keys.size() - 2].value == key.value) {
    keys.pop_back();
  }
  keys.push_back(key);
  track.value = keys.front().value;
}

}  // namespace

Take Take::of(const Scene& scene, const Performance& performance, std::int64_t last) {
  Take take;
  for (std::int64_t tick = 0; tick <= last && !take.full(); ++tick) {
    take.add(real(tick) / real(scene.tickRate), pointerAt(scene, &performance, tick));
  }
  return take;
}

void Take::add(double seconds, const Pointer& pointer) {
  if (!path_.keys.empty() && seconds < path_.keys.back().at) {
    *this = {};  // A restart begins the take again.
  }
  if (path_.keys.empty() || seconds > path_.keys.back().at) {
    const glm::dvec2 at =
        glm::clamp(glm::round(pointer.at * 100.0) / 100.0, -maxDistance, maxDistance);
    addKey(path_, {seconds, {at, 0, 0}});
    addKey(pressed_, {seconds, {pointer.pressed ? 1 : 0, 0, 0, 0}, Ease::step});
  }
}

std::optional<Scene> Take::performedIn(Scene scene) const {
  if (path_.keys.size() < 2) {
    return std::nullopt;
  }
  scene.pointer.path = {Anchor::stage, path_};
  scene.pointer.pressed = pressed_;
  return scene;
}

}  // namespace spindrift::ui
