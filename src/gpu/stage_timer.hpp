#pragma once

#include <deque>
#include <optional>

#include "gl/objects.hpp"
#include "sim/backend.hpp"

namespace spindrift::gpu {

/// Times stages by the device's own clock, and reads results only once they are ready.
class StageTimer {
 public:
  /// Marks the start of timed work.
  void start() { stamp(std::nullopt); }
  /// Charges the time since the last mark to `stage`.
  void charge(Stage stage) { stamp(stage); }

  StageTimes take();

 private:
  struct Stamp {
    gl::Handle query;
    std::optional<Stage> ends;
  };

  void stamp(std::optional<Stage> ends);
  void collect();

  std::deque<Stamp> pending_;
  std::vector<gl::Handle> spare_;
  GLuint64 last_ = 0;
  StageTimes times_{};
};

}  // namespace spindrift::gpu
