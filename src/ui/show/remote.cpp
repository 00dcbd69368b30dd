#include "ui/show/remote.hpp"

namespace spindrift::ui {

std::span<const RemoteAction> remoteActions() {
  static const std::vector<RemoteAction> all{{Action::nextInSet, "next", "Next"},
                                             {Action::previousInSet, "previous", "Previous"},
                                             {Action::blackout, "blackout", "Blackout"},
                                             {Action::pause, "pause", "Pause"},
                                             {Action::tap, "tap", "Tap"},
                                             {Action::halveTempo, "half", "Half tempo"},
                                             {Action::doubleTempo, "double", "Double tempo"},
                                             {sceneAction(0), "scene/1", "Scene 1"},
                                             {sceneAction(1), "scene/2", "Scene 2"},
                                             {sceneAction(2), "scene/3", "Scene 3"},
                                             {sceneAction(3), "scene/4", "Scene 4"},
                                             {sceneAction(4), "scene/5", "Scene 5"},
                                             {sceneAction(5), "scene/6", "Scene 6"},
                                             {sceneAction(6), "scene/7", "Scene 7"},
                                             {sceneAction(7), "scene/8", "Scene 8"},
                                             {sceneAction(8), "scene/9", "Scene 9"}};
  return all;
}

std::optional<Action> actionFor(const ControlEvent& touch, const Settings& settings) {
  const std::string control = nameOf(touch.control);
  for (const RemoteAction& remote : remoteActions()) {
    // Many senders never let go of a button, so at its own address every message counts.
    const bool addressed =
        touch.value >= 0.5 && control == std::string("/spindrift/") + remote.name;
    const auto learned = settings.learned.find(remote.name);
    if (addressed ||
        (touch.pressed && learned != settings.learned.end() && learned->second == control)) {
      return remote.action;
    }
  }
  return std::nullopt;
}

}  // namespace spindrift::ui
