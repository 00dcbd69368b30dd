#pragma once

#include <functional>
#include <string>

#include "base/error.hpp"

namespace spindrift {

/// Whether work that failed on the GPU may still succeed on the CPU.
inline bool cpuMayHelp(const Failure& failure) {
  return dynamic_cast<const NotEnoughMemory*>(&failure) != nullptr ||
         dynamic_cast<const DriverFailure*>(&failure) != nullptr;
}

inline std::string fallbackNotice(const Failure& failure) {
  return fmt::format("going on with the cpu backend: {}", failure.what());
}

/// Runs `work`. If it fails for lack of memory or in the driver, and `mayFallBack` is set, this
/// calls `switchToCpu` with a notice for the user and runs `work` again.
inline void runWithCpuFallback(bool mayFallBack, const std::function<void()>& work,
                               const std::function<void(std::string)>& switchToCpu) {
  std::string notice;
  try {
    return work();
  } catch (const Failure& failure) {
    if (!mayFallBack || !cpuMayHelp(failure)) {
      throw;
    }
    notice = fallbackNotice(failure);
  }
  switchToCpu(std::move(notice));
  work();
}

}  // namespace spindrift
