#include "formula/compiler.hpp"

#include <numbers>

#include "base/text.hpp"

namespace spindrift::formula {

namespace {

constexpr std::size_t maxNameLength = 32;

std::map<std::string_view, Value> builtinVariables(Graph& graph, int dimensions) {
  using namespace kernel;  // NOLINT(google-build-using-namespace)
  const auto vector = [dimensions](std::vector<Term> terms) {
    terms.resize(dimensions);
    return Value{{Scalar::real, terms.size()}, terms};
  };
  return {{"p", vector({inputX, inputY, inputZ})},
          {"v", vector({inputVelocityX, inputVelocityY, inputVelocityZ})},
          {"t", scalarOf(inputTime)},
          {"age", scalarOf(inputAge)},
          {"life", scalarOf(inputLife)},
          {"pointer", vector({graph.named(pointerX), graph.named(pointerY), graph.constant(0)})},
          {"pressed", scalarOf(graph.named(pointerPressed), Scalar::boolean)},
          {"PI", scalarOf(graph.constant(std::numbers::pi))},
          {"TAU", scalarOf(graph.constant(2 * std::numbers::pi))},
          {"true", scalarOf(graph.constant(1), Scalar::boolean)},
          {"false", scalarOf(graph.constant(0), Scalar::boolean)}};
}

}  // namespace

Compiler::Compiler(const Source& source, const std::vector<std::string>& parameters, int dimensions)
    : source_(source), dimensions_(dimensions) {
  state_.declare("iTime", scalarOf(kernel::inputTime));  // Shadertoy's name for t.
  for (const auto& [name, value] : builtinVariables(graph_, dimensions_)) {
    state_.declare(name, value);
  }
  for (const std::string& name : parameters) {
    state_.declare(name, scalarOf(graph_.named(name)));
  }
}

Program Compiler::compiled(const Syntax& whole, ResultType answer) try {
  call_ = {{Scalar::real, static_cast<std::size_t>(answer == ResultType::vector ? dimensions_ : 1)},
           state_.target()};
  functions_ = prototypedFunctions(whole);
  const Syntax* last = lastPartOf(whole);
  for (const Syntax& part : whole.parts) {
    &part == last ? runLast(part) : run(part);
  }
  where_ = source_.text().substr(source_.text().size());
  const std::vector<Term> terms = answerOfCall("the formula must end with its answer").terms;
  where_.reset();
  return graph_.programFor({terms.front(), terms[terms.size() / 2], terms.back()});
} catch (const SemanticError& error) {
  throw FormulaError(source_.code(), where_ ? source_.spanOf(*where_) : Span{}, error.why);
}

/// A formula may end with an expression, or with a function that is then called on `p`.
void Compiler::runLast(const Syntax& last) {
  if (last.kind == Kind::plain && last.parts[0].kind != Kind::assignment) {
    return answerWith(valueOf(last.parts[0]));
  }
  run(last);
  if (last.kind == Kind::function && parametersOf(last).size() == 1 && state_.isReached()) {
    const Operand place{builtinVariables(graph_, dimensions_).at("p")};
    answerWith(inlineCall(last, std::array{place}, last.parts[2]));
  }
}

/// Later errors are reported at this part. In library code, they stay at the user's call.
void Compiler::setLocation(const Syntax& part) {
  where_ = source_.contains(part.text) ? part.text : where_;
  graph_.spend(1);
}

void Compiler::refuseUnknown(const Syntax& name, std::string_view what,
                             const std::vector<std::string_view>& known) const {
  const std::string_view near = name.text.size() > 1 ? nearestTo(name.text, known) : "";
  throw FormulaError(
      source_.code(), source_.spanOf(name.text),
      isAmong(name.text, "uint uvec2 uvec3 uvec4")
          ? std::string(noUnsigned)
          : fmt::format("unknown {} '{:.40}'{}", what, name.text,
                        near.empty() ? "" : fmt::format("; did you mean '{}'?", near)),
      what == "name" && parameterNameError(name.text).empty() ? std::string(name.text) : "");
}

Program compile(std::string_view code, ResultType answer,
                const std::vector<std::string>& parameters, int dimensions) {
  const Source source(code);
  return Compiler(source, parameters, dimensions).compiled(parse(source), answer);
}

std::string parameterNameError(std::string_view name) {
  Graph graph(2);
  return !isName(name) || name.size() > maxNameLength
             ? fmt::format(
                   "a parameter's name is up to {} letters, digits and _, as a variable's is",
                   maxNameLength)
         : builtinVariables(graph, 2).contains(name)
             ? fmt::format("formulas already have a '{}'", name)
             : "";
}

}  // namespace spindrift::formula
