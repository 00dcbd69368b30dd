#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/win32.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

fs::path folderNamedBy(const wchar_t* variable) {
  const wchar_t* folder = _wgetenv(variable);
  return folder != nullptr ? folder : fs::temp_directory_path();
}

}  // namespace

std::uint64_t freeHostMemory() {
  MEMORYSTATUSEX status{sizeof status};
  GlobalMemoryStatusEx(&status);
  return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

std::string processorName() {
  std::array<char, 128> name{"CPU"};
  DWORD bytes = name.size();
  RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
               "ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &bytes);
  return std::string(trimmed(name.data()));
}

fs::path homeFolder() { return folderNamedBy(L"USERPROFILE"); }

fs::path configFolder() { return folderNamedBy(L"APPDATA"); }

fs::path cacheFolder() { return folderNamedBy(L"LOCALAPPDATA"); }

std::vector<fs::path> drives() {
  std::vector<fs::path> roots;
  char letter = 'A';
  for (DWORD present = GetLogicalDrives(); present != 0; present >>= 1, ++letter) {
    if ((present & 1) != 0) {
      roots.emplace_back(fmt::format("{}:\\", letter));
    }
  }
  return roots;
}

FileLock tryLock(const fs::path& file) {
  HANDLE opened = CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, 0, nullptr);
  return opened != INVALID_HANDLE_VALUE ? FileLock(opened, win32::Close()) : nullptr;
}

bool mayWrite(const fs::path& path) {
  return (GetFileAttributesW(path.c_str()) & FILE_ATTRIBUTE_READONLY) == 0;
}

std::error_code syncToDisk(const fs::path& path) {
  HANDLE opened = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                              nullptr, OPEN_EXISTING, 0, nullptr);
  const win32::Handle file(opened != INVALID_HANDLE_VALUE ? opened : nullptr);
  return file && FlushFileBuffers(file.get()) != FALSE ? std::error_code() : win32::lastError();
}

Pages::~Pages() {
  if (data_ != nullptr) {
    VirtualFree(data_, 0, MEM_RELEASE);
  }
}

/// Windows cannot remap pages, so they are copied.
void Pages::resize(std::size_t bytes) {
  if (bytes == size_) {
    return;
  }
  Pages fresh;
  if (bytes > 0) {
    fresh.data_ = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (fresh.data_ == nullptr) {
      throw Failure("out of memory: cannot take {}", formatBytes(bytes));
    }
    fresh.size_ = bytes;
    std::copy_n(as<std::byte>(), std::min(bytes, size_), fresh.as<std::byte>());
  }
  *this = std::move(fresh);
}

}  // namespace spindrift
