#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <span>
#include <string>
#include <vector>

namespace spindrift {

/// A child process with a pipe to its input or from its output. It is started without a shell.
class Process {
 public:
  enum class Flow { toChild, fromChild };

  /// Throws std::system_error if the program cannot be started.
  explicit Process(const std::vector<std::string>& arguments, Flow flow = Flow::toChild);
  ~Process();

  /// Returns false if the child has closed its input.
  bool write(std::span<const std::uint8_t> bytes) const;
  /// Returns the number of bytes read, which is short of the span only at the end of the output.
  [[nodiscard]] std::size_t read(std::span<std::byte> bytes) const;

  struct ExitStatus {
    bool succeeded = false;
    std::string how;       ///< For example, "exited with status 1".
    std::string messages;  ///< The end of the child's diagnostic output.
  };
  /// Closes the pipe and waits for the child to exit.
  ExitStatus finish();

  /// This is safe while another thread is in write() or finish().
  void kill() const;

 private:
  /// The system's handles for the child and for our end of its pipe.
  std::atomic<std::intptr_t> id_ = 0;
  std::intptr_t input_ = -1;
  std::future<std::string> messages_;
};

/// Installation advice for ffmpeg and ffprobe on this operating system.
extern const std::string_view howToGetFfmpeg;

}  // namespace spindrift
