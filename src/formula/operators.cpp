#include "formula/operators.hpp"

#include <array>
#include <map>

#include "formula/tokens.hpp"

namespace spindrift::formula {

int precedenceOf(std::string_view symbol) {
  static constexpr std::array ranks{"||",    "^^",        "&&",    "|",   "^",    "&",
                                    "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
  int rank = static_cast<int>(ranks.size()) - 1;
  while (rank >= 0 && !isAmong(symbol, ranks.at(rank))) {
    --rank;
  }
  return rank;
}

std::int32_t integerResult(std::string_view symbol, std::int64_t a, std::int64_t b) {
  const std::int64_t divisor = b != 0 ? b : 1;
  const std::map<std::string_view, std::int64_t> results{
      {"||", a || b},     {"^^", !a != !b},      {"&&", a && b},       {"|", a | b},
      {"^", a ^ b},       {"&", a & b},          {"==", a == b},       {"!=", a != b},
      {"<", a < b},       {">", a > b},          {"<=", a <= b},       {">=", a >= b},
      {"+", a + b},       {"-", a - b},          {"*", a * b},         {"/", a / divisor},
      {"%", a % divisor}, {"<<", a << (b & 31)}, {">>", a >> (b & 31)}};
  return static_cast<std::int32_t>(results.at(symbol));
}

}  // namespace spindrift::formula
