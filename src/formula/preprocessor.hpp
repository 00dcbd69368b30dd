#pragma once

#include "formula/tokens.hpp"

namespace spindrift::formula {

/// The tokens of the code, with its directives obeyed and its macros expanded.
/// Throws a FormulaError.
Tokens preprocessed(std::string_view code);

}  // namespace spindrift::formula
