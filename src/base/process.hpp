#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <span>
#include <string>
#include <vector>

namespace spindrift {

/// A child program that reads what we write, or writes what we read. No shell takes part.
/// process_posix.cpp is the part that a port replaces.
class Process {
 public:
  enum class Flow { toChild, fromChild };

  /// Throws std::system_error if it cannot be started.
  explicit Process(const std::vector<std::string>& arguments, Flow flow = Flow::toChild);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// False if it no longer reads.
  bool write(std::span<const std::uint8_t> bytes) const;
  /// Fills `bytes` unless its output ends first, and returns how many it got.
  [[nodiscard]] std::size_t read(std::span<std::byte> bytes) const;

  struct Ending {
    bool succeeded = false;
    std::string how;       ///< "exited with status 1"
    std::string messages;  ///< The end of what it printed.
  };
  /// Closes its input and waits for it.
  Ending finish();

  /// Ends it at once. Safe while another thread writes or waits.
  void kill() const;

 private:
  std::atomic<int> id_ = 0;
  int input_ = -1;
  std::future<std::string> messages_;
};

}  // namespace spindrift
