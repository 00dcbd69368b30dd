#include "support/random_formula.hpp"

#include <fmt/format.h>

#include <random>
#include <vector>

namespace spindrift::test {

namespace {

class FormulaGenerator {
 public:
  explicit FormulaGenerator(std::uint32_t seed) : random_(seed) {}

  /// Each # becomes an expression.
  std::string filled(std::string_view pattern, int depth) {
    std::string text;
    for (const char letter : pattern) {
      text += letter == '#' ? expression(depth) : std::string(1, letter);
    }
    return text;
  }

  std::string_view oneOf(const std::vector<std::string_view>& all) {
    return all[random_() % all.size()];
  }

 private:
  std::string expression(int depth) {
    if (depth == 0 || random_() % 8 == 0) {
      return std::string(random_() % 3 != 0
                             ? oneOf({"p.x", "p.y", "v.x", "v.y", "age", "life", "t", "random(1)",
                                      "pointer.x", "floor(p.x)", "exp2(random(2) * 130 - 65)",
                                      "(-exp2(random(3) * 130 - 65))", "(p.x - p.x)"})
                             : oneOf({"0.", "1", "2", "(-1)", "0.3", "PI", "1e38", "(-1e38)",
                                      "1e-18", "1e-30", "8388608.5"}));
    }
    return filled(oneOf({"(# + #)",
                         "(# - #)",
                         "(# * #)",
                         "(# / #)",
                         "(-#)",
                         "(# < # ? # : #)",
                         "float(# == #)",
                         "abs(#)",
                         "sign(#)",
                         "floor(#)",
                         "ceil(#)",
                         "round(#)",
                         "fract(#)",
                         "int(#)",
                         "(int(#) / int(#))",
                         "(mat2(#, p, #) * v).y",
                         "vec3(p, #)[int(age + #)]",
                         "mod(#, #)",
                         "min(#, #)",
                         "max(#, #)",
                         "clamp(#, #, #)",
                         "mix(#, #, #)",
                         "step(#, #)",
                         "smoothstep(#, #, #)",
                         "sqrt(#)",
                         "inversesqrt(#)",
                         "exp(#)",
                         "exp2(#)",
                         "log(#)",
                         "log2(#)",
                         "pow(#, #)",
                         "sin(#)",
                         "cos(#)",
                         "tan(#)",
                         "asin(#)",
                         "acos(#)",
                         "atan(#)",
                         "atan(#, #)",
                         "sinh(#)",
                         "cosh(#)",
                         "tanh(#)",
                         "length(vec2(#, #))",
                         "normalize(vec2(#, #)).y",
                         "rotate(p, #).x",
                         "noise(vec2(#, #), #)",
                         "random(#)"}),
                  depth - 1);
  }

  std::mt19937 random_;
};

}  // namespace

std::string randomFormula(std::uint32_t seed) {
  FormulaGenerator generator(seed);
  constexpr const char* loop =
      "float a = p.x; for (int i = 0; i < 3; i++) { if (a > #) break; a = a * a - #; } return a;";
  constexpr const char* cases =
      "vec2 a = p; switch (int(#)) { case 0: a.yx = v; case 1: a *= #; break; default: a--; } "
      "return a.x;";
  return generator.filled(
      generator.oneOf({"return # * p.x + #;", "return sin(#) / #;",
                       "float a = #; if (a > p.y) return a; return #;", loop, cases}),
      3);
}

}  // namespace spindrift::test
