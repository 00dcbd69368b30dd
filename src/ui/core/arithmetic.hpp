#pragma once

#include <optional>
#include <string_view>

namespace spindrift::ui {

/// Works out what was typed into a number box, such as 100/4, (1,5 + 2) * 3 or 2M / 8. It takes
/// + - * / ^ and brackets, and `unit` after any number. Returns nothing unless all of the text is
/// such a sum, with a finite result.
std::optional<double> evaluate(std::string_view text, std::string_view unit = {});

}  // namespace spindrift::ui
