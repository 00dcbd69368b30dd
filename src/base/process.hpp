#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <span>
#include <string>
#include <vector>

namespace spindrift {

/// A child program that reads what we write, or writes what we read. No shell takes part.
class Process {
 public:
  enum class Flow { toChild, fromChild };

  /// Throws std::system_error if it cannot be started.
  explicit Process(const std::vector<std::string>& arguments, Flow flow = Flow::toChild);
  ~Process();

  /// False if it no longer reads.
  bool write(std::span<const std::uint8_t> bytes) const;
  /// Fills `bytes` unless its output ends first, and returns how many it got.
  [[nodiscard]] std::size_t read(std::span<std::byte> bytes) const;

  struct ExitStatus {
    bool succeeded = false;
    std::string how;       ///< "exited with status 1"
    std::string messages;  ///< The end of what it printed.
  };
  /// Closes its input and waits for it.
  ExitStatus finish();

  /// Ends it at once. Safe while another thread writes or waits.
  void kill() const;

 private:
  /// The system's names for the child and for our end of its pipe.
  std::atomic<std::intptr_t> id_ = 0;
  std::intptr_t input_ = -1;
  std::future<std::string> messages_;
};

/// What a user of this system does to get ffmpeg and ffprobe.
extern const std::string_view howToGetFfmpeg;

}  // namespace spindrift
