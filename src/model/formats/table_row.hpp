#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace spindrift {

/// Returns the text of a line that is blank or a comment, without its marks.
std::optional<std::string_view> commentIn(std::string_view line);

/// Splits a row, and removes its fields' quotes and blanks. A space stands for any run of blanks.
void splitRow(std::string_view line, char delimiter, std::vector<std::string_view>& fields);

/// Parses a number with a decimal point or a decimal comma.
std::optional<double> parseField(std::string_view field);

/// Whether the field is empty, or a usual mark for a missing value.
bool isMissingValue(std::string_view field);

}  // namespace spindrift
