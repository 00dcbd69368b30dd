#pragma once

#include <cstdint>
#include <string_view>

namespace spindrift {

/// libplist copies an object each time that it is referred to, so a small binary plist can stand
/// for any amount of memory. This follows the references without copying, and also bounds nesting.
bool unpacksWithin(std::string_view plist, std::uint64_t bytes);

}  // namespace spindrift
