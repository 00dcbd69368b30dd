#pragma once

#include <functional>
#include <string>

#include "base/error.hpp"

namespace spindrift {

/// Runs `work`. If it fails for lack of memory or in the driver, and `mayFallBack` is set, this
/// calls `switchToCpu` with a notice for the user and runs `work` again.
inline void runWithCpuFallback(bool mayFallBack, const std::function<void()>& work,
                               const std::function<void(std::string)>& switchToCpu) {
  std::string reason;
  try {
    return work();
  } catch (const Failure& failure) {
    if (!mayFallBack || (dynamic_cast<const NotEnoughMemory*>(&failure) == nullptr &&
                         dynamic_cast<const DriverFailure*>(&failure) == nullptr)) {
      throw;
    }
    reason = failure.what();
  }
  switchToCpu("going on with the cpu backend: " + reason);
  work();
}

}  // namespace spindrift
