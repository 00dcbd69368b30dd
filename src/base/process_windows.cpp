#include <fmt/format.h>

#include <array>
#include <bit>
#include <mutex>

#include "base/process.hpp"
#include "base/win32.hpp"

namespace spindrift {

namespace {

using win32::Handle;

HANDLE handleOf(std::intptr_t name) { return std::bit_cast<HANDLE>(name); }

struct Pipe {
  Handle ours;
  Handle theirs;

  explicit Pipe(Process::Flow flow) {
    constexpr DWORD bytes = 1 << 20;
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (CreatePipe(&reading, &writing, nullptr, bytes) == FALSE) {
      throw std::system_error(win32::lastError());
    }
    ours.reset(flow == Process::Flow::toChild ? writing : reading);
    theirs.reset(flow == Process::Flow::toChild ? reading : writing);
    SetHandleInformation(theirs.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
};

/// Searches the executable's folder and PATH. By default Windows also searches the working folder,
/// where an untrusted scene may have brought a program of the same name.
std::wstring programNamed(const std::string& name) {
  std::wstring found(32768, L'\0');
  GetModuleFileNameW(nullptr, found.data(), found.size());
  const wchar_t* path = _wgetenv(L"PATH");
  const std::wstring folders = std::filesystem::path(found.c_str()).parent_path().native() + L";" +
                               (path != nullptr ? path : L"");
  found.resize(SearchPathW(folders.c_str(), win32::wide(name).c_str(), L".exe", found.size(),
                           found.data(), nullptr));
  if (found.empty()) {
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  }
  return found;
}

/// Quotes arguments by the C runtime's rules: backslashes are doubled only before a quote.
std::string commandLineOf(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    std::size_t backslashes = 0;
    line += '"';
    for (const char letter : argument) {
      line.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
      backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    line.append(backslashes, '\\') += "\" ";
  }
  return line;
}

/// Drains the pipe, so that the child never blocks on it, and returns the end of the text.
std::string tailOf(Handle pipe) {
  constexpr std::size_t kept = 1500;
  std::string tail;
  std::array<char, 4096> piece{};
  for (DWORD length = 0; ReadFile(pipe.get(), piece.data(), piece.size(), &length, nullptr) != 0;) {
    tail.append(piece.data(), length);
    tail.erase(0, tail.size() - std::min(tail.size(), kept));
  }
  return tail.substr(0, tail.find_last_not_of(" \r\n") + 1);
}

}  // namespace

const std::string_view howToGetFfmpeg =
    "run 'winget install ffmpeg', or put ffmpeg.exe and ffprobe.exe from ffmpeg.org beside "
    "spindrift.exe";

Process::Process(const std::vector<std::string>& arguments, Flow flow) {
  const std::wstring program = programNamed(arguments.front());
  // The lock keeps a child from inheriting another child's pipe and holding it open.
  static std::mutex lock;
  const std::scoped_lock held(lock);
  Pipe data(flow);
  Pipe messages(Flow::fromChild);
  Pipe emptyInput(Flow::toChild);  // Without one, the child would read its hidden console.
  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = (flow == Flow::toChild ? data : emptyInput).theirs.get(),
                       .hStdOutput = (flow == Flow::toChild ? messages : data).theirs.get(),
                       .hStdError = messages.theirs.get()};
  PROCESS_INFORMATION child{};
  // A hidden console of its own shields the child from our Ctrl-C.
  if (CreateProcessW(program.c_str(), win32::wide(commandLineOf(arguments)).data(), nullptr,
                     nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr, &startup,
                     &child) == FALSE) {
    throw std::system_error(win32::lastError());
  }
  CloseHandle(child.hThread);
  id_ = reinterpret_cast<std::intptr_t>(child.hProcess);
  input_ = reinterpret_cast<std::intptr_t>(data.ours.release());
  messages_ = std::async(std::launch::async, tailOf, std::move(messages.ours));
}

Process::~Process() {
  if (messages_.valid()) {
    kill();
    finish();
  }
  CloseHandle(handleOf(id_));
}

bool Process::write(std::span<const std::uint8_t> bytes) const {
  DWORD written = 0;
  return bytes.empty() ||
         WriteFile(handleOf(input_), bytes.data(), bytes.size(), &written, nullptr) != FALSE;
}

std::size_t Process::read(std::span<std::byte> bytes) const {
  std::size_t filled = 0;
  for (DWORD length = 0;
       filled < bytes.size() &&
       ReadFile(handleOf(input_), &bytes[filled], bytes.size() - filled, &length, nullptr);) {
    filled += length;
  }
  return filled;
}

Process::ExitStatus Process::finish() {
  CloseHandle(handleOf(input_));
  std::string messages = messages_.get();
  WaitForSingleObject(handleOf(id_), INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(handleOf(id_), &status);
  return {status == 0, fmt::format("exited with status {}", status), std::move(messages)};
}

void Process::kill() const { TerminateProcess(handleOf(id_), 1); }

}  // namespace spindrift
