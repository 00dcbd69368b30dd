#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace spindrift {

/// The input was valid, but the job could not be done. The program exits with status 1.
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

/// The job does not fit this backend's memory, though it may fit another's.
class NotEnoughMemory : public InputError {
 public:
  using InputError::InputError;
};

/// The graphics driver failed. The job may still work on the cpu backend.
class DriverFailure : public Failure {
 public:
  using Failure::Failure;
};

class Interrupted : public Failure {
 public:
  Interrupted() : Failure("interrupted") {}
};

}  // namespace spindrift
