// The formula language: what it accepts and refuses, and its functions against the C library's.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <numbers>

#include "formula/program.hpp"
#include "gl/program.hpp"
#include "support/engine.hpp"
#include "support/pasted_glsl.hpp"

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

/// The answers are those at x = 2 and y = 3.
void expectAnswers(const std::map<std::string, double>& answers) {
  for (const auto& [code, answer] : answers) {
    try {
      EXPECT_EQ(Function(code)(2, 3), answer) << code;
    } catch (const formula::FormulaError& error) {
      ADD_FAILURE() << code << "\n" << error.what();
    }
  }
}

TEST(Language, MeansWhatGlslWould) {
  expectAnswers(
      {{"1 + x * y - 8 / x / 2", 5},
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
       {"/* a */ x // b\r\n\t+\u00a0y;;", 5}});
}

TEST(Language, IntsDivideAsIntsAndBareNumbersDoNot) {
  expectAnswers({{"int n = 7; int k = 2; float(n / k)", 3},
                 {"int n = -7; n / 2", -3},
                 {"int n = int(x); 7 / n + (n + 5) / 2 + -n / 3", 6},
                 {"int n = 7; n /= 2; n", 3},
                 {"int n = 7; n / 2.0 + n / x + float(n) / 2 + floor(n) / 2", 14},
                 {"int n = 7; abs(n) / 2 + max(n, 1) / 2 + clamp(n, 0, 9) / 2 + n % 4 / 2", 10},
                 {"int f() { return 7; } f() / 2 + (x > 1 ? f() : 0) / 2", 6},
                 {"(ivec2(7.9, -9) / 2).y + ivec2(7.9).x", 3},
                 {"int n = 2; step(0, n) / n + (x > 1) / n", 1},
                 {"1 / 2", 0.5},
                 {"(1 + 2) / -4 + abs(1) / 2", -0.25},
                 {"#define N 7\nN / 2", 3},
                 {"#define HALF (1 / 2)\nHALF", 0.5},
                 {"int s = 0; for (int i = 0; i < 4; i++) s += (1 << i) + (i & 1); s + 0x10", 33}});
}

TEST(Language, MacrosExpandAsInC) {
  expectAnswers({{"#define SPEED 2.0 // fast\r\nx * SPEED", 4},
                 {"#define ADD(a, b) a + b\nADD(x, max(y, 1)) * 10", 32},
                 {"#define A (x)\n#define SQ(a) ((a) * (a))\nSQ(SQ(A + 1))", 81},
                 {"#define F(a) \\\n  (a + \\ \r\n 1)\n#define G F\nG\n(x)", 3},
                 {"#define x (x + 1)\n#define ID(a) a\nID(ID(x))", 3},
                 {"#define x y\n#define y x\nx * 10 + y", 23},
                 {"#define y(a) 5\n#define NONE() 7\ny + y(1) + NONE()", 15},
                 {"#define M -1\n#define E\nx-M E", 3},
                 {"#define V(n) vec##n\n#define C(a, b) a ## b\nV(2)(C(1, 2), C(, x)).x", 12},
                 {"#define K 1\nfloat a = K;\n#undef K\nfloat K = 2;\n#define K 4\na + K", 5},
                 {"float f() {\n  #  define K 6\n  return K;\n}\nf() + K", 12},
                 {"/*\n#define x 9\n*/ // #define x 8\nx", 2}});
}

TEST(Language, DirectivesChooseText) {
  expectAnswers(
      {{"#version 300 es\n#extension GL_X : enable\n#pragma once\n#\nx", 2},
       {"#ifdef GL_ES\nprecision mediump float;\n#endif\n#ifndef A\n#define A 4\n#endif\nA", 4},
       {"#if 0\nit's not code\n#if 1\n#error no\n#else\n1\n#endif\n#else\n2\n#endif", 2},
       {"#define Q 2\n#if Q == 1\n1\n#elif Q * 3 / 4 == 1\n2\n#elif 1\n3\n#else\n4\n#endif", 2},
       {"#define A\n#if defined(A) && !defined B && -(1 << 2) < NOTHING\n1\n#else\n0\n#endif", 1}});
}

TEST(Language, MatricesAreInColumns) {
  expectAnswers({{"mat2 m = mat2(0, 1, -1, 0); m * vec2(1, 0) == vec2(0, 1)", 1},
                 {"vec2(1, 0) * mat2(0, 1, -1, 0) == vec2(0, -1)", 1},
                 {"mat2(1, x, y, 4) * mat2(5, 6, 7, 8) == mat2(23, 34, 31, 46)", 1},
                 {"vec2 a = vec2(x, y); a *= mat2(vec4(1, 2, 3, 4)); a == vec2(8, 18)", 1},
                 {"mat3(mat2(x)) == mat3(2, 0, 0, 0, 2, 0, 0, 0, 1)", 1},
                 {"mat3 m = mat3(1); m[2].xy = vec2(x, y); m[0][1]++; (m * vec3(1)).y", 5},
                 {"(mat3x2(1, 2, 3, 4, 5, 6) * vec3(1, x, y)).y + (2 * mat4(x) - 1)[3].w", 31},
                 {"transpose(mat3x2(1, 2, 3, 4, 5, 6)) == mat2x3(1, 3, 5, 2, 4, 6)", 1}});
}

TEST(Language, ACallTakesTheOverloadThatFits) {
  const std::string three =
      "float f(float a) { return 1; } float f(int a) { return 2; } float f(vec2 a) { return 3; }";
  expectAnswers(
      {{three + "f(x) * 1000 + f(7) * 100 + f(p) * 10 + f(ivec2(1))", 1233},
       {"float f(float a) { return a; } float f(float a, float b) { return f(a) * b; } f(x, y)", 6},
       {"float f(float a) { return 1; } float f(float b) { return 2; } f(x)", 2},
       {"float max(vec2 a) { return max(a.x, a.y); } max(vec2(x, y))", 3},
       {"int min(int a, int b) { return 9; } min(0.5, x) + min(1, 2)", 9.5},
       {"float f(uvec2 a) { return float(a.x ^ 1u); } float f(vec2 a) { return 4; } f(p)", 4},
       {"float g(float); float f(void) { return g(x); } float g(float a) { return a * 4; } f()", 8},
       {"float g(vec2 a); float f(vec2 a) { return g(a) + 1; } float g(vec2 a) { return 4; }", 5},
       {"float f(vec2 a); float g(vec2 a) { return 4; } float f(vec2 a) { return g(a) + 1; }", 5}});
}

TEST(Language, FunctionsChangeOutParametersAndGlobalsOnlyWhereTheyRun) {
  const std::string bump = "float n = 0; bool bump(inout float a) { a += 1; return true; }";
  expectAnswers(
      {{"void f(out vec2 a, float b) { a = vec2(b, 1); b = 0; } vec3 q; f(q.zx, x); q.z + x", 4},
       {"void f(inout float a) { a++; if (a > 3) return; a *= 10; } f(x); f(y); x + y", 34},
       {"void f(inout float a, inout float b) { float c = a; a = b; b = c; } f(x, y); x - y", 1},
       {bump + "if (x > 5) bump(n); if (y > 2) bump(n); n", 1},
       {bump + "bool b = x > 5 && bump(n) || y > 2 || bump(n); b = x > 5 ? bump(n) : b; n", 0},
       {"float seed = x; float next() { return seed *= 2; } if (y < 0) next(); next() + next()",
        12},
       {"float whole; float part = modf(-x - 0.25, whole); whole * 10 + part", -20.25}});
}

TEST(Language, HasTheStatementsAndTypesOfPastedCode) {
  expectAnswers(
      {{"precision highp float; highp float f(const in lowp float a) { return a; } f(x)", 2},
       {"uniform float unused; uniform int y; uniform float k = 4.; y / 2 + k + iTime", 5},
       {"float out = 1, mat2 = 2, while = 3, precision = 4; out + mat2 * while + precision", 11},
       {"float a, b; a = b = x; float c = a++ + --b; a * 100 + b * 10 + c", 313},
       {"int i; for (i = 0, x = 0; i < 9; i++, x += 2) if (i == y) break; i + x", 9},
       {"int i = 0; while (i < 9 && x < 20) { x *= y; i++; } do i += 10; while (false); i", 13},
       {"float s = 0; switch (int(x)) { case 1: s += 1; case 2: s += 2; default: s += 4; break; "
        "case 3: s = 9; } s",
        6},
       {"const int n = 3; float a[n] = float[](4, 5, 6); a[int(x) - 1] += a.length(); a[1]", 8},
       {"vec2 a[] = {{1, 2}, {3, 4}}; a[int(y)][int(x) - 2] + a[int(-x)].t", 5},
       {"struct S { float a; vec2 b[2]; } s; s.b[1].y = x; S u = s; u.a = 1; (y > 2 ? u : s).a + "
        "u.b[1].y + float(u == s)",
        3}});
}

/// Both backends run the same operations, so only another compiler can show that they are right.
TEST(Language, AgreesWithTheDriversGlslCompiler) {
  constexpr int count = 256;
  const std::size_t uses = test::pastedUses.size();
  std::string text = fmt::format(
      "#version 430\nlayout(local_size_x = 1) in;\n"
      "layout(std430, binding = 0) buffer Rows {{ float rows[][{}]; }};\n{}\n"
      "void main() {{\n  uint i = gl_WorkGroupID.x;\n  float x = rows[i][0], y = rows[i][1];\n",
      uses + 2, test::pastedHelpers);
  for (std::size_t use = 0; use < uses; ++use) {
    text += fmt::format("  rows[i][{}] = {};\n", use + 2, test::pastedUses[use]);
  }
  std::vector<std::array<float, test::pastedUses.size() + 2>> rows(count);
  for (int i = 0; i < count; ++i) {
    rows[i] = {5 * std::sin(1.0F + i), 5 * std::cos(2.7F * i + 1)};
  }
  test::context();
  const gl::Handle program =
      gl::makeProgram("pasted", std::array{gl::ShaderSource{GL_COMPUTE_SHADER, text + "}"}});
  const gl::Buffer buffer("rows", count * sizeof(rows[0]), rows.data());
  glUseProgram(program.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.id());
  glDispatchCompute(count, 1, 1);
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, static_cast<GLsizeiptr>(buffer.size()),
                     rows.data());
  for (std::size_t use = 0; use < uses; ++use) {
    const Function ours(fmt::format("{}\n{}", test::pastedHelpers, test::pastedUses[use]));
    for (const auto& row : rows) {
      ASSERT_NEAR(ours(row[0], row[1]), row.at(use + 2), 1e-4)
          << test::pastedUses[use] << " at " << row[0] << ", " << row[1];
    }
  }
}

TEST(Language, AnErrorPointsAtTheUsersTextPastMacros) {
  const std::map<std::string, std::string> messages{
      {"#define LONG 1.0 + 2.0 + 3.0\n#if 0\n\n#endif\np * LONG + q",
       "line 5, column 12: unknown name 'q'"},
      {"#define F(a) \\\n (a + a)\np * F(1 +\n  q)", "line 4, column 3: unknown name 'q'"},
      {"#define F(a) lenght(a)\n\np * F(p)", "line 3, column 5: unknown function 'lenght'"},
      {"#define K 2.0;\nvec2(K, 1)", "line 2, column 6: expected ')', but found ';'"},
      {"#define F(a) a\nfloat b = F(1)\np", "line 2, column 14: expected ';'"},
      {"#define F(a, b) a\nF(p)", "line 2, column 1: F() takes 2 values, and this has 1"},
      {"#define F(a) a\nF(p", "line 2, column 1: expected ')'"},
      {"#define F(a, a) a\np", "line 1, column 14: expected a list of different names"},
      {"#define\np", "line 1, column 2: expected a name"},
      {"\n#ifdef A\np", "line 2, column 2: expected an #endif"},
      {"#else\np", "this #else has no #if"},
      {"#if 1.5\n#endif\np", "column 5: expected a whole number"},
      {"#if 1 / 0\n#endif\np", "divides by 0"},
      {"#error too old\np", "#error too old"},
      {"#include \"noise.glsl\"\np", "paste the file's text"}};
  for (const auto& [code, message] : messages) {
    EXPECT_THAT(compileErrorIn(code), HasSubstr(message)) << code;
  }
}

TEST(Language, RefusesMacrosThatExpandPastTheLimit) {
  const auto doubling = [](std::string_view first, std::string_view rule, int levels) {
    std::string code = fmt::format("#define M0{}\n", first);
    for (int i = 1; i <= levels; ++i) {
      code += fmt::format(fmt::runtime(rule), i, i - 1);
    }
    return code;
  };
  const auto refused =
      HasSubstr("line 62, column 1: its macros expand to more than the limit of 100000 bytes");
  EXPECT_EQ(compileErrorIn(doubling(" ;", "#define M{0} M{1} M{1}\n", 13) + "M13 p"), "accepted");
  EXPECT_THAT(compileErrorIn(doubling(" ;", "#define M{0} M{1} M{1}\n", 60) + "M60 p"), refused);
  EXPECT_THAT(compileErrorIn(doubling("", "#define M{0} M{1} M{1}\n", 60) + "M60 p"), refused);
  EXPECT_THAT(compileErrorIn(doubling("(a) a", "#define M{0}(a) M{1}(a##a)\n", 60) + "M60(p)"),
              refused);
  std::string nested = "p";
  for (int i = 0; i < 100; ++i) {
    nested = fmt::format("F({})", nested);
  }
  EXPECT_THAT(compileErrorIn("#define F(a) a\n" + nested), HasSubstr("limit of 40"));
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
      {"p.x ? p : v", "expected a condition"},
      {"p + v = p; p", "only a variable"},
      {"", "must end with its answer"},
      {"if (t > 1) return p;", "must end with its answer"},
      {"float f() { if (t > 1) return 1; } p * f()", "must end by returning"},
      {"for (int i = 0; i < t; i++) p *= 2; p", "a fixed length"},
      {"break; p", "belongs in a loop"},
      {"p * (1, 2)", "column 6: nothing uses this value"},
      {"mat3(1) * p", "column 9: a mat3 and a vec2 do not go together"},
      {"mat2(1) + vec4(1)", "do not go together"},
      {"mat2(1, 2, 3)", "a mat2 takes 4 numbers, and this has 3"},
      {"mat2(1).xy", "a mat2 has no .xy"},
      {"mat2(1)[2]", "column 9: expected an index from 0 to 1"},
      {"mta2 m; p", "column 1: unknown type 'mta2'"},
      {"float a[2] = float[](1, 2, 3); p", "expected a float[2], but this is a float[3]"},
      {"float a[int(t)]; p", "an array has a fixed length"},
      {"struct S { float a; }; p * S(1)", "expected numbers, but this is a struct S"},
      {"float f(float a) { return a; } float f(vec3 a) { return a.x; }\np * f(p)",
       "line 2, column 5: no f() takes a vec2"},
      {"void f(out float a) { a = 1; } f(t + 1); p", "column 32: f() needs a variable"},
      {"void f() {} p * f()", "this is a void"},
      {"float f(float a); p * f(1)", "unknown function 'f'"},
      {"uniform float speed;\np * speed", "line 2, column 5: unknown name 'speed'"},
      {"uint a = 1u; p", "no unsigned integers"},
      {"p * (int(t) << 13)", "takes only fixed ints"},
      {"p /* open", "expected */"}};
  for (const auto& [code, message] : messages) {
    EXPECT_THAT(compileErrorIn(code), HasSubstr(message)) << code;
  }
}

TEST(Language, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(compileErrorIn("p" + std::string(32000, ' ')), HasSubstr("limit of 32000 bytes"));
  EXPECT_THAT(compileErrorIn(std::string(41, '(')), HasSubstr("nests deeper than the limit of 40"));
  EXPECT_THAT(compileErrorIn(std::string(3000, '{')),
              HasSubstr("nests deeper than the limit of 40"));
  EXPECT_EQ(compileErrorIn(std::string(40, '(') + "p" + std::string(40, ')')), "accepted");
  EXPECT_EQ(compileErrorIn("for (int i = 0; i < 400; i++) p = sin(p); p"), "accepted");
  EXPECT_THAT(compileErrorIn("for (int i = 0; i < 401; i++) p = sin(p); p"),
              HasSubstr("4010 operations, and the limit is 4000"));
  EXPECT_THAT(compileErrorIn("for (int i = 0; i < 500; i++) p.x += i; p"),
              HasSubstr("different numbers"));
  EXPECT_THAT(compileErrorIn("for (int i = 0; true; i++); p"),
              HasSubstr("far more than the limit"));
  EXPECT_THAT(compileErrorIn("vec2 f(vec2 a) { return f(a) + f(a); } f(p)"),
              HasSubstr("cannot call itself"));
  EXPECT_THAT(compileErrorIn("int f(float a[f(1)]) { return 1; } p * f(1)"),
              HasSubstr("unknown function 'f'"));
  EXPECT_THAT(compileErrorIn("#define D(a) -(-(-(-(-(-(a))))))\n"
                             "vec2 f(vec2 a) { return D(D(D(D(D(f(a)))))); } f(p)"),
              HasSubstr("with its calls, it nests deeper"));
  EXPECT_THAT(compileErrorIn("mat4 a[1000000]; p"), HasSubstr("1 to 4096 numbers"));
  EXPECT_THAT(compileErrorIn("float a[4000], b[4000]; p"), HasSubstr("limit of 4096 numbers"));
  EXPECT_THAT(compileErrorIn(std::string(1025, 'a')), HasSubstr("limit of 1024 bytes"));
}

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
