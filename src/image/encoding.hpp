#pragma once

#include <string>
#include <string_view>

namespace spindrift {

/// Converts XML or JSON from the encoding that its byte-order mark or its XML declaration names.
/// Text that is valid UTF-8 stays as it is, because tools often declare another encoding in error.
std::string asUtf8(std::string_view text);

}  // namespace spindrift
