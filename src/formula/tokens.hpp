#pragma once

#include <cstdint>
#include <optional>

#include "formula/program.hpp"

namespace spindrift::formula {

struct Token {
  std::string text;
  Span span;  ///< In the user's code. The tokens of a macro's body get the span of its use.
  bool startsLine = false;
  bool isInt = false;  ///< Set on a number that a macro names, as `const int` would.
};

using Tokens = std::vector<Token>;

/// Leaves out spaces and comments. Throws a FormulaError.
Tokens tokensOf(std::string_view code);

/// The shortest span that covers both.
Span joined(Span a, Span b);

bool isIdentifier(std::string_view word);

/// Whether the word is in a list whose words are separated by single spaces.
bool isAmong(std::string_view word, std::string_view list);

/// The value of a decimal or hexadecimal integer, which may end in `u`.
std::optional<std::uint32_t> integerIn(std::string_view word);

}  // namespace spindrift::formula
