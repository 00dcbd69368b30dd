#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace spindrift {

/// The bytes that this process can still allocate, within its cgroup and address-space limits.
std::uint64_t freeHostMemory();

std::string processorName();

std::filesystem::path homeFolder();
std::filesystem::path configFolder();
std::filesystem::path cacheFolder();
/// The drive roots on Windows. Empty on other systems.
std::vector<std::filesystem::path> drives();

/// A lock on a file, which is created if need be. The system releases it if the program dies.
using FileLock = std::shared_ptr<void>;
/// Returns null if another FileLock holds the file, in this process or in any other.
FileLock tryLock(const std::filesystem::path& file);

bool mayWrite(const std::filesystem::path& path);
std::error_code syncToDisk(const std::filesystem::path& path);

/// Zeroed, page-aligned memory that is backed only once touched. On Linux it grows without a copy.
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t bytes) { resize(bytes); }
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Pages();

  void resize(std::size_t bytes);
  void reserve(std::size_t bytes) { resize(bytes > size_ ? bytes : size_); }
  [[nodiscard]] std::size_t size() const { return size_; }

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace spindrift
