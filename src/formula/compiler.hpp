#pragma once

#include "formula/program.hpp"

namespace spindrift::formula {

/// Throws a Mistake.
Program compile(std::string_view code, Answer answer, const std::vector<std::string>& parameters);

}  // namespace spindrift::formula
