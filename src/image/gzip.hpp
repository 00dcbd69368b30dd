#pragma once

#include <string>
#include <string_view>

namespace spindrift {

inline bool isGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Unpacks gzip or zlib data. Throws an InputError if it is damaged, or gives over `limit` bytes.
std::string inflated(std::string_view packed, std::size_t limit);

/// Unpacks about the first `length` bytes, or as many as there are before any damage.
std::string inflatedStart(std::string_view packed, std::size_t length);

}  // namespace spindrift
