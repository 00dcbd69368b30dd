#pragma once

#include <cstdint>
#include <string_view>

namespace spindrift {

/// libplist copies an object for each reference to it, so a small binary plist can expand to any
/// size. This checks the expanded size and the nesting depth without copying anything.
bool unpacksWithin(std::string_view plist, std::uint64_t bytes);

}  // namespace spindrift
