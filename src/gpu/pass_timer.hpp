#pragma once

#include <deque>
#include <optional>

#include "gl/objects.hpp"
#include "sim/device.hpp"

namespace spindrift::gpu {

/// Times passes by the device's own clock, and reads results only once they are ready.
class PassTimer {
 public:
  /// Marks the start of timed work.
  void start() { stamp(std::nullopt); }
  /// Charges the time since the last mark to `pass`.
  void charge(Pass pass) { stamp(pass); }

  PassTimes take();

 private:
  struct Stamp {
    gl::Handle query;
    std::optional<Pass> ends;
  };

  void stamp(std::optional<Pass> ends);
  void collect();

  std::deque<Stamp> pending_;
  std::vector<gl::Handle> spare_;
  GLuint64 last_ = 0;
  PassTimes times_{};
};

}  // namespace spindrift::gpu
