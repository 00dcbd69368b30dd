#pragma once

#include <future>

#include "ui/document/session.hpp"
#include "ui/playback/player.hpp"

namespace spindrift::ui {

/// Saves what the frame shows, on another thread. While paused, it waits for the exact picture.
class Screenshots {
 public:
  void ask() { wanted_ = true; }
  void serve(Session& session, const Player& player);
  [[nodiscard]] bool busy() const { return wanted_ || saved_.valid(); }

 private:
  bool wanted_ = false;
  std::future<std::filesystem::path> saved_;
};

}  // namespace spindrift::ui
