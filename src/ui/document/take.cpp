#include "ui/document/take.hpp"

#include <algorithm>
#include <glm/common.hpp>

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
  scene.duration = path_.keys.back().at;
  scene.poster = std::min(scene.poster, scene.duration);
  return scene;
}

}  // namespace spindrift::ui
