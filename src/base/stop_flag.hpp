#pragma once

#include <atomic>

#include "base/error.hpp"

namespace spindrift {

/// Watches a flag by which another thread asks for work to stop.
struct StopFlag {
  const std::atomic<bool>* asked = nullptr;

  void throwIfStopped() const {
    if (asked != nullptr && *asked) {
      throw Interrupted();
    }
  }
};

}  // namespace spindrift
