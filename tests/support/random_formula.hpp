#pragma once

#include <cstdint>
#include <string>

namespace spindrift::test {

/// The body of a function that returns a float. Between them, these use every function, branch and
/// loop, on numbers from the ordinary to the extreme.
std::string randomFormula(std::uint32_t seed);

}  // namespace spindrift::test
