// The formula language: what it accepts and refuses, and its functions against the C library's.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <numbers>

#include "formula/program.hpp"

#define SPINDRIFT_ISA tested
#define SPINDRIFT_REGISTERS 1
#include "kernel/dialect.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

#include "shared/operations.glsl"

using testing::HasSubstr;

template <auto Function, int... Index>
float applied(const float* operands, std::integer_sequence<int, Index...> /*places*/) {
  return Function(Float(operands[Index])...)[0];
}

/// A formula of the parameters x and y.
class Function {
 public:
  explicit Function(const std::string& code)
      : program_(formula::programOf(code, formula::ResultType::number, {"x", "y"})) {}

  double operator()(double x, double y = 0) const {
    std::vector<float> registers(program_->registers);
    const auto valueAt = [&](int place) {
      if (place >= 0) {
        return registers[place];
      }
      const auto& [constant, name] = program_->numbers[~place];
      return formula::sanitized(name == "x" ? x : name == "y" ? y : constant);
    };
    for (const auto& [code, to, from] : program_->operations) {
      const float values[]{valueAt(from[0]), valueAt(from[1]), valueAt(from[2])};
      switch (code) {
#define OPERATION(Name, operands, cost)                                                       \
  case Opcode::op##Name:                                                                      \
    registers[to] = applied<op##Name>(values, std::make_integer_sequence<int, (operands)>()); \
    break;
#include "kernel/operations.def"
#undef OPERATION
      }
    }
    return valueAt(program_->answer[0]);
  }

 private:
  std::shared_ptr<const formula::Program> program_;
};

std::string compileErrorIn(const std::string& code) {
  try {
    formula::programOf(code, formula::ResultType::vector, {"swing"});
  } catch (const formula::FormulaError& error) {
    return error.what();
  }
  return "accepted";
}

/// An error bound that docs/formulas.md states.
struct Accuracy {
  const char* code;
  double (*truth)(double);
  double least;
  double most;
  double error;
  bool relative;
};

TEST(Language, FunctionsAreWithinTheirStatedErrors) {
  const std::vector<Accuracy> table{
      {"1 / x", [](double x) { return 1 / x; }, 2e-18, 5e17, 1e-7, true},
      {"sqrt(x)", std::sqrt, 1e-18, 1e18, 1e-7, true},
      {"inversesqrt(x)", [](double x) { return 1 / std::sqrt(x); }, 1e-18, 1e18, 2e-7, true},
      {"length(vec2(x))", [](double x) { return x * std::numbers::sqrt2; }, 1e-8, 1e8, 2e-7, true},
      {"exp2(x)", std::exp2, -59, 59, 2e-7, true},
      {"exp(x)", std::exp, -41, 41, 3e-6, true},
      {"log2(x)", std::log2, 1e-18, 1e18, 3e-7, true},
      {"log(x)", std::log, 0.5, 2, 4e-7, true},
      {"log(x)", std::log, 1e-18, 1e18, 4e-7, true},
      {"pow(x, 2.5)", [](double x) { return std::pow(x, 2.5); }, 1e-7, 1e7, 5e-6, true},
      {"sin(x)", std::sin, -1e4, 1e4, 1e-6, false},
      {"sin(x)", std::sin, -4, 4, 1e-6, false},
      {"cos(x)", std::cos, -1e4, 1e4, 1e-6, false},
      {"tan(x)", std::tan, -1.5, 1.5, 5e-6, true},
      {"asin(x)", std::asin, -1, 1, 5e-7, false},
      {"acos(x)", std::acos, -1, 1, 5e-7, false},
      {"atan(x)", std::atan, 1e-18, 1e18, 5e-7, false},
      {"atan(x, -3)", [](double x) { return std::atan2(x, -3); }, -20, 20, 5e-7, false},
      {"tanh(x)", std::tanh, -50, 50, 5e-7, false},
      {"cosh(x)", std::cosh, -41, 41, 3e-6, true},
      {"sinh(x)", std::sinh, 0.1, 41, 3e-6, true},
      {"floor(x)", std::floor, -2e7, 2e7, 0, false},
      {"ceil(x)", std::ceil, -9, 9, 0, false},
      {"round(x)", [](double x) { return std::floor(x + 0.5); }, -2e7, 2e7, 0, false},
      {"int(x)", std::trunc, -9, 9, 0, false}};
  constexpr int steps = 4000;
  for (const auto& [code, truth, least, most, error, relative] : table) {
    const Function ours(code);
    double largest = 0;
    for (int step = 0; step <= steps; ++step) {
      const double share = step / double{steps};
      const double x = static_cast<float>(least > 0 ? least * std::pow(most / least, share)
                                                    : std::lerp(least, most, share));
      const double size = relative ? std::max(std::abs(truth(x)), 1e-30) : 1;
      largest = std::max(largest, std::abs(ours(x) - truth(x)) / size);
    }
    EXPECT_LE(largest, error) << code;
  }
}

TEST(Language, WholeQuotientsAndRootsAreExact) {
  const Function quotient("x / y");
  const Function side("sqrt(x)");
  for (int a = 1; a < 60; ++a) {
    EXPECT_EQ(side(a * a), a);
    for (int b = -60; b < 60; b += 7) {
      ASSERT_EQ(quotient(a * b, b), a);
    }
  }
}

TEST(Language, EverythingIsFiniteEverywhere) {
  const std::array awkward{0.0, 1.0, -1.0, 1e38, -1e38, 1e-38, 1e-18, -3e9, 8388607.5};
  for (const char* code : {"x + y",
                           "x - y",
                           "x * y",
                           "x / y",
                           "mod(x, y)",
                           "pow(x, y)",
                           "atan(x, y)",
                           "sqrt(x)",
                           "inversesqrt(x)",
                           "log(x)",
                           "exp(x)",
                           "sin(x)",
                           "cos(x)",
                           "tan(x)",
                           "asin(x)",
                           "acos(x)",
                           "sinh(x)",
                           "cosh(x)",
                           "tanh(x)",
                           "fract(x)",
                           "smoothstep(x, y, 1)",
                           "normalize(vec2(x, y)).x",
                           "noise(vec2(x, y), x)",
                           "random(x)"}) {
    for (const double x : awkward) {
      for (const double y : awkward) {
        const double size = std::abs(Function(code)(x, y));
        ASSERT_TRUE(size == 0 || (size >= smallestNumber && size <= largestNumber))
            << code << " at " << x << ", " << y;
      }
    }
  }
  EXPECT_EQ(Function("x / y")(0, 0), 0);
  EXPECT_NEAR(Function("x / y")(1, 0), 1e18, 1e12);
  EXPECT_EQ(Function("sqrt(x)")(-1), 0);
  EXPECT_NEAR(Function("log(x)")(-1), -41.45, 0.01);
  EXPECT_EQ(Function("pow(x, y)")(-2, 5), -32);
  EXPECT_EQ(Function("pow(x, y)")(0, 0.5), 0);
  EXPECT_EQ(Function("pow(x, y)")(0, 0), 1);
}

TEST(Language, MeansWhatGlslWould) {
  const std::map<std::string, double> answers{
      {"1 + x * y - 8 / x / 2", 5},
      {"-x * -y", 6},
      {"x < y == true && !(x >= y) || false ? 1 : x != 2 ? 2 : 3", 1},
      {"mod(-x - 5, y) + 7 % 4", 5},
      {"vec4(vec2(x, y), 5, 7).wzy.yz[1]", 3},
      {"vec2 a = vec2(x, y); a.yx = a; a.x *= 10; a[1]++; a.x + a.y;", 33},
      {"const float a = .5, b = 2.f; int n = y * 1.9; a + b + n", 7.5},
      {"float a = 1; { float a = a + 5; } if (x > 5) a = 7; else if (y > 2) a += 1; else a = 9; a",
       2},
      {"float f(in float a) { a += 1; if (a > 3) return 10; a *= 2; return a; } f(x) + f(y) + x",
       18},
      {"float s = 0; for (int i = 0; i < 9; ++i) { if (i == x) continue; if (i > y + 1) break; s "
       "+= i; } s",
       8},
      {"float f() { for (int i = 0; i < 5; i++) for (int j = 5; j > 0; j--) { if (i * j == x * y) "
       "return i * 10 + j; } return -1; } f()",
       23},
      {"if (x > 1) return 4; return 5;", 4},
      {"float length(vec2 a) { return 1; } length(p) + distance(vec2(0, 4), vec2(y, 0))", 6},
      {"float last(vec2 q) { return q.x + x; }", 2},
      {"/* a */ x // b\r\n\t+\u00a0y;;", 5}};
  for (const auto& [code, answer] : answers) {
    EXPECT_EQ(Function(code)(2, 3), answer) << code;
  }
}

TEST(Language, AnErrorHasALineAColumnAndACause) {
  const std::map<std::string, std::string> messages{
      {"float a = 1;\nvec2(a, lenght(p))",
       "line 2, column 9: unknown function 'lenght'; did you mean 'length'?"},
      {"/* é */ p * swnig", "line 1, column 13: unknown name 'swnig'; did you mean 'swing'?"},
      {"vec2(1, 2", "column 10: expected ')', but the formula ends"},
      {"vec2(1, \u22122)", "column 9: expected a value, but found '\u22122'"},
      {"float a = 1\np", "line 1, column 12: expected ';'"},
      {"p.x", "column 1: expected a vec2, but this is a float"},
      {"p.z * p", "a vec2 has no .z"},
      {"p + vec3(1)", "column 3: a vec2 and a vec3 do not go together"},
      {"p * mix(p, vec3(1), 0)", "column 5: a vec2 and a vec3"},
      {"p * clamp(1, 2)", "clamp() takes 3 values, and this has 2"},
      {"vec2()", "a vec2 takes 2 numbers"},
      {"p ^ 2", "write pow(x, y)"},
      {"#define A 1\np", "no #define"},
      {"p.x ? p : v", "expected a condition"},
      {"p + v = p; p", "only a variable"},
      {"", "must end with its answer"},
      {"if (t > 1) return p;", "must end with its answer"},
      {"float f() { if (t > 1) return 1; } p * f()", "must end by returning"},
      {"float f() { p = v; return 1; } p * f()", "cannot change what lies outside"},
      {"for (int i = 0; i < t; i++) p *= 2; p", "a fixed length"},
      {"break; p", "belongs in a loop"},
      {"p /* open", "expected */"}};
  for (const auto& [code, message] : messages) {
    EXPECT_THAT(compileErrorIn(code), HasSubstr(message)) << code;
  }
}

TEST(Language, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(compileErrorIn("p" + std::string(8000, ' ')), HasSubstr("limit of 8000 bytes"));
  EXPECT_THAT(compileErrorIn(std::string(41, '(')), HasSubstr("nests deeper than the limit of 40"));
  EXPECT_THAT(compileErrorIn(std::string(3000, '{')),
              HasSubstr("nests deeper than the limit of 40"));
  EXPECT_EQ(compileErrorIn(std::string(40, '(') + "p" + std::string(40, ')')), "accepted");
  EXPECT_EQ(compileErrorIn("for (int i = 0; i < 200; i++) p = sin(p); p"), "accepted");
  EXPECT_THAT(compileErrorIn("for (int i = 0; i < 201; i++) p = sin(p); p"),
              HasSubstr("2010 operations, and the limit is 2000"));
  EXPECT_THAT(compileErrorIn("for (int i = 0; i < 500; i++) p.x += i; p"),
              HasSubstr("different numbers"));
  EXPECT_THAT(compileErrorIn("for (int i = 0; true; i++); p"),
              HasSubstr("far more than the limit"));
  EXPECT_THAT(compileErrorIn("vec2 f(vec2 a) { return f(a) + f(a); } f(p)"),
              HasSubstr("cannot call itself"));
}

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
