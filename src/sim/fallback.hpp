#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/error.hpp"

namespace spindrift {

/// Runs `work` on the gpu backend for `auto`. If it fails in a way that the cpu backend may not,
/// this returns what to tell the user, and the caller goes on there.
inline std::optional<std::string> reasonToLeaveGpu(const std::function<void()>& work) {
  constexpr const char* notice = "going on with the cpu backend: {}";
  try {
    work();
  } catch (const NoRoom& failure) {
    return fmt::format(notice, failure.what());
  } catch (const DriverFailure& failure) {
    return fmt::format(notice, failure.what());
  }
  return std::nullopt;
}

}  // namespace spindrift
