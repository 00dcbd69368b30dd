#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace spindrift {

/// The job was sound but could not be done. The program exits with status 1.
class Failure : public std::runtime_error {
 public:
  template <class... Args>
  explicit Failure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The user's file or flag is at fault. The program exits with status 2.
class InputError : public Failure {
 public:
  using Failure::Failure;
};

}  // namespace spindrift
