#pragma once

// For the files that end in _windows.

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

/// Our text is UTF-8, as a path's is.
inline std::wstring wide(const std::string& text) { return std::filesystem::path(text).native(); }

}  // namespace spindrift::win32
