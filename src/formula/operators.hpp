#pragma once

#include <cstdint>
#include <string_view>

// GLSL's binary operators, as both #if and the formula itself use them.
namespace spindrift::formula {

/// How tightly an operator binds, from 0 up. Other words give -1.
int precedenceOf(std::string_view symbol);

/// The operator's result on 32-bit integers, which wraps around. A divisor of 0 counts as 1.
std::int32_t integerResult(std::string_view symbol, std::int64_t a, std::int64_t b);

}  // namespace spindrift::formula
