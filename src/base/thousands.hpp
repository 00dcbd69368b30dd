#pragma once

#include <string>
#include <string_view>

namespace spindrift {

/// A number such as 1.000 or 2,500 has a thousands separator in some countries, and a decimal mark
/// in others. For such a text this returns a message with both readings, and otherwise nothing.
std::string thousandsError(std::string_view text);

}  // namespace spindrift
