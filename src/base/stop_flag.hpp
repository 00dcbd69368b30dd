#pragma once

#include <atomic>

#include "base/error.hpp"

namespace spindrift {

/// Refers to a flag that another thread sets to cancel work.
struct StopFlag {
  const std::atomic<bool>* asked = nullptr;

  void throwIfStopped() const {
    if (asked != nullptr && *asked) {
      throw Interrupted();
    }
  }
};

}  // namespace spindrift
