#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>

#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// Returns the rest of the first line that starts with `label`.
std::string textAfter(const fs::path& file, std::string_view label) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(label)) {
      return line.substr(label.size());
    }
  }
  return {};
}

std::optional<std::uint64_t> numberAfter(const fs::path& file, std::string_view label = {}) {
  std::uint64_t number = 0;
  return std::istringstream(textAfter(file, label)) >> number ? std::optional(number)
                                                              : std::nullopt;
}

std::uint64_t leftOf(std::uint64_t limit, std::uint64_t used) {
  return limit - std::min(limit, used);
}

std::uint64_t leftInControlGroup() {
  const fs::path root = "/sys/fs/cgroup";
  const fs::path group = root / textAfter("/proc/self/cgroup", "0::/");
  const std::uint64_t version2 = leftOf(numberAfter(group / "memory.max").value_or(unlimited),
                                        numberAfter(group / "memory.stat", "anon ").value_or(0));
  const std::uint64_t version1 =
      leftOf(numberAfter(root / "memory/memory.limit_in_bytes").value_or(unlimited),
             numberAfter(root / "memory/memory.stat", "total_rss ").value_or(0));
  return std::min(version1, version2);
}

std::uint64_t leftOfAddressSpace() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  return leftOf(limit.rlim_cur, numberAfter("/proc/self/status", "VmSize:").value_or(0) * 1024);
}

}  // namespace

std::uint64_t freeHostMemory() {
  const std::uint64_t kibibytes =
      numberAfter("/proc/meminfo", "MemAvailable:").value_or(unlimited / 1024);
  return std::min({kibibytes * 1024, leftInControlGroup(), leftOfAddressSpace()});
}

std::string processorName() {
  const std::string name = textAfter("/proc/cpuinfo", "model name\t: ");
  return name.empty() ? "CPU" : name;
}

fs::path homeFolder() {
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? home : fs::temp_directory_path();
}

fs::path configFolder() {
  const char* folder = std::getenv("XDG_CONFIG_HOME");
  return folder != nullptr && *folder == '/' ? folder : homeFolder() / ".config";
}

fs::path cacheFolder() {
  const char* folder = std::getenv("XDG_CACHE_HOME");
  return folder != nullptr && *folder == '/' ? folder : homeFolder() / ".cache";
}

std::vector<fs::path> drives() { return {}; }

FileLock tryLock(const fs::path& file) {
  std::FILE* stream = std::fopen(file.c_str(), "ae");
  if (stream == nullptr) {
    return nullptr;
  }
  const FileLock lock(stream, std::fclose);
  // On a file system without locks, the lock counts as taken, so that the file stays usable.
  return flock(fileno(stream), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ? lock : nullptr;
}

bool mayWrite(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

std::error_code syncToDisk(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const std::error_code error(file < 0 || fsync(file) != 0 ? errno : 0, std::generic_category());
  if (file >= 0) {
    close(file);
  }
  return error;
}

Pages::~Pages() {
  if (data_ != nullptr) {
    munmap(data_, size_);
  }
}

void Pages::resize(std::size_t bytes) {
  if (bytes == size_) {
    return;
  }
  if (bytes == 0) {
    *this = Pages();
    return;
  }
  void* moved = data_ == nullptr ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                                 : mremap(data_, size_, bytes, MREMAP_MAYMOVE);
  if (moved == MAP_FAILED) {
    throw Failure("out of memory: cannot take {}", formatBytes(bytes));
  }
  data_ = moved;
  size_ = bytes;
  madvise(data_, size_, MADV_HUGEPAGE);
}

}  // namespace spindrift
