#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/player.hpp"

namespace spindrift::ui {

/// Saves what the frame shows when the workspace wants that. In a pause, it waits for the picture
/// to be finished.
class Screenshots {
 public:
  void update(Workspace& workspace, const Player& player);
  [[nodiscard]] bool busy() const { return saving_.running(); }

 private:
  Task saving_;
};

}  // namespace spindrift::ui
