#pragma once

// Only files whose names end in _windows include this header.

#undef NOMINMAX
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <system_error>

namespace spindrift::win32 {

struct Close {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, Close>;

inline std::error_code lastError() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Converts UTF-8 to UTF-16, by way of std::filesystem::path.
inline std::wstring wide(const std::string& text) { return std::filesystem::path(text).native(); }

}  // namespace spindrift::win32
