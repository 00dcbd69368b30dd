#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "base/process.hpp"

namespace spindrift {

namespace {

/// Drains the pipe, so that the child never blocks on it, and returns the end of the text.
std::string tailOf(int file) {
  constexpr std::size_t kept = 1500;
  std::string tail;
  std::array<char, 4096> piece{};
  for (ssize_t length = 0; (length = read(file, piece.data(), piece.size())) != 0;) {
    if (length < 0 && errno != EINTR) {
      break;
    }
    tail.append(piece.data(), std::max<ssize_t>(length, 0));
    tail.erase(0, tail.size() - std::min(tail.size(), kept));
  }
  close(file);
  return tail.substr(0, tail.find_last_not_of(" \r\n") + 1);
}

}  // namespace

const std::string_view howToGetFfmpeg =
    "install your system's package, as with 'sudo apt install ffmpeg', or get ffmpeg and ffprobe "
    "from ffmpeg.org, and put them on the path or in the folder of Spindrift's download";

Process::Process(const std::vector<std::string>& arguments, Flow flow) {
  // A socket, unlike a pipe, can be written to a dead reader without raising SIGPIPE.
  std::array<int, 2> input{};
  std::array<int, 2> output{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input.data()) != 0 ||
      pipe2(output.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, flow == Flow::toChild ? output[1] : input[0],
                                   STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDERR_FILENO);
  // A process group of its own shields the child from Ctrl-C, and lets kill() reach its children.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    words[i] = const_cast<char*>(arguments[i].c_str());
  }
  pid_t id = 0;
  const int error = posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(input[0]);
  close(output[1]);
  if (error != 0) {
    close(input[1]);
    close(output[0]);
    throw std::system_error(error, std::generic_category());
  }
  if (flow == Flow::fromChild) {
    shutdown(input[1], SHUT_WR);
  }
  id_ = id;
  input_ = input[1];
  messages_ = std::async(std::launch::async, tailOf, output[0]);
}

Process::~Process() {
  if (messages_.valid()) {
    kill();
    finish();
  }
}

bool Process::write(std::span<const std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(static_cast<int>(input_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      return false;
    }
    bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
  }
  return true;
}

std::size_t Process::read(std::span<std::byte> bytes) const {
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t length = recv(static_cast<int>(input_), &bytes[filled], bytes.size() - filled, 0);
    if (length == 0 || (length < 0 && errno != EINTR)) {
      break;
    }
    filled += std::max<ssize_t>(length, 0);
  }
  return filled;
}

Process::ExitStatus Process::finish() {
  close(static_cast<int>(input_));
  std::string messages = messages_.get();
  int status = 0;
  while (waitpid(static_cast<pid_t>(id_), &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  return {status == 0,
          WIFEXITED(status) ? fmt::format("exited with status {}", WEXITSTATUS(status))
                            : fmt::format("was ended by signal {}", WTERMSIG(status)),
          std::move(messages)};
}

void Process::kill() const {
  if (const auto id = static_cast<pid_t>(id_); id > 0) {
    ::kill(-id, SIGKILL);
  }
}

}  // namespace spindrift
