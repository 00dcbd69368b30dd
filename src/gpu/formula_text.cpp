#include "gpu/formula_text.hpp"

#include <fmt/ranges.h>

#include "formula/graph.hpp"

namespace spindrift::gpu {

namespace {

std::size_t numberRowsOf(const formula::Program& program) { return program.numbers.size() / 4 + 1; }

std::string answerFunction(std::size_t index, const formula::Program& program) {
  static constexpr std::array names{
#define OPERATION(Name, operands, cost) "op" #Name,
#include "kernel/operations.def"
#undef OPERATION
  };
  const auto operandAt = [&](int place) {
    return place < 0 ? fmt::format("numbers{}[{}][{}]", index, ~place / 4, ~place % 4)
           : place < program.inputs ? fmt::format("values.inputs[{}]", place)
                                    : fmt::format("r{}", place);
  };
  std::string text = fmt::format("vec answer{}(FormulaInputs values) {{\n", index);
  for (int place = program.inputs; place < program.registers; ++place) {
    text += fmt::format("  float r{};\n", place);
  }
  for (const kernel::Operation& operation : program.operations) {
    std::vector<std::string> operands(formula::operandCountOf(operation.code));
    for (std::size_t i = 0; i < operands.size(); ++i) {
      operands[i] = operandAt(operation.operands[i]);
    }
    text +=
        fmt::format("  r{} = {}({});\n", operation.to,
                    names.at(static_cast<std::size_t>(operation.code)), fmt::join(operands, ", "));
  }
  return text + fmt::format("  return vec(vec3({}, {}, {}));\n}}\n", operandAt(program.answer[0]),
                            operandAt(program.answer[1]), operandAt(program.answer[2]));
}

constexpr std::string_view forceCall = R"(  if (frame{0}.acts != 0) {{
    vec answer = vec(0.0), mean = vec(0.0);
    for (int stage = 0; stage < stagesOf({1}); ++stage) {{
      answer = answer{0}(inputsAt(frame{0}, stage, p, velocity, answer));
      mean = accumulateStage({1}, stage, mean, answer);
    }}
    velocity = applyFormula(frame{0}, {1}, p.position, velocity, mean);
  }}
)";

constexpr std::string_view gradientCall =
    "  if (ramp == {1}) return answer{0}(inputsAt(frame{0}, 0, p, p.velocity, vec(0.0))).x;\n";

}  // namespace

std::string formulaFunctionsOf(std::span<const FormulaKey> formulas) {
  std::string block;
  std::string answers;
  std::string forces;
  std::string gradients;
  for (std::size_t index = 0; const auto& [program, sets, ramp] : formulas) {
    block += fmt::format("  FormulaFrame frame{0};\n  vec4 numbers{0}[{1}];\n", index,
                         numberRowsOf(*program));
    answers += answerFunction(index, *program);
    if (ramp < 0) {
      forces += fmt::format(forceCall, index, static_cast<int>(sets));
    } else {
      gradients += fmt::format(gradientCall, index, ramp);
    }
    ++index;
  }
  const std::string head = fmt::format(R"(#include "shared/formula.glsl"
layout(std140, binding = 8) uniform FormulaBlock {{
{}}};
)",
                                       block);
  return fmt::format(R"({}{}vec velocityUnderFormulas(Particle p, vec velocity) {{
{}  return velocity;
}}
float followedPlace(Formulas formulas, int ramp, Particle p) {{
{}  return 0.0;
}}
)",
                     formulas.empty() ? "" : head, answers, forces, gradients);
}

std::vector<int> keyOf(std::span<const FormulaKey> formulas) {
  std::vector<int> words{static_cast<int>(formulas.size())};
  for (const auto& [program, sets, ramp] : formulas) {
    words.insert(words.end(), {sets, ramp, program->answer[0], program->answer[1],
                               program->answer[2], static_cast<int>(numberRowsOf(*program)),
                               static_cast<int>(program->operations.size())});
    for (const auto& [code, to, from] : program->operations) {
      words.insert(words.end(), {static_cast<int>(code), to, from[0], from[1], from[2]});
    }
  }
  return words;
}

std::vector<std::byte> packFormulas(std::span<const FormulaPlan> formulas) {
  std::vector<std::byte> bytes;
  for (const FormulaPlan& formula : formulas) {
    std::vector<float> rows = formula.numbers;
    rows.resize(4 * numberRowsOf(*formula.program));
    for (const std::span part :
         {std::as_bytes(std::span(&formula.frame, 1)), std::as_bytes(std::span(rows))}) {
      bytes.insert(bytes.end(), part.begin(), part.end());
    }
  }
  return bytes;
}

}  // namespace spindrift::gpu
