#include "formula/primitives.hpp"

#include <algorithm>

namespace spindrift::formula {

namespace {

using enum kernel::Opcode;

const std::map<std::string_view, kernel::Opcode> componentwiseFunctions{
    {"min", opMin},   {"max", opMax},   {"abs", opAbs},         {"floor", opFloor},
    {"sqrt", opSqrt}, {"exp2", opExp2}, {"log2", opLog2},       {"pow", opPow},
    {"sin", opSin},   {"cos", opCos},   {"notEqual", opDiffer}, {"matrixCompMult", opMultiply}};

Value noiseOf(Graph& graph, std::span<const Value> arguments) {
  const std::vector<Term> place = convertedTo(graph, {Scalar::real, 2}, arguments[0]).terms;
  const Term turns =
      arguments.size() > 1 ? convertedTo(graph, {}, arguments[1]).terms[0] : graph.constant(0);
  return scalarOf(graph.apply(opNoise, place[0], place[1], turns));
}

Value transposed(const Value& matrix) {
  const Type& type = matrix.type;
  if (!type.isMatrix()) {
    throw SemanticError{fmt::format("expected a matrix, but this is {}", described(type))};
  }
  Value result{{Scalar::real, type.columns, type.rows}, {}};
  for (std::size_t place = 0; place < type.size(); ++place) {
    result.terms.push_back(matrix.terms[place % type.columns * type.rows + place / type.columns]);
  }
  return result;
}

}  // namespace

std::vector<std::string_view> primitiveNames() {
  std::vector<std::string_view> names{"atan", "noise", "dot", "random", "transpose"};
  for (const auto& [name, code] : componentwiseFunctions) {
    names.push_back(name);
  }
  return names;
}

std::optional<Value> calledPrimitive(Graph& graph, std::string_view name,
                                     std::span<const Value> arguments) {
  const std::size_t count = arguments.size();
  if (const auto found = componentwiseFunctions.find(name); found != componentwiseFunctions.end()) {
    requireArguments(name, count, operandCountOf(found->second));
    Value result = componentwise(graph, found->second, arguments);
    result.type.scalar = found->second == opDiffer ? Scalar::boolean : Scalar::real;
    return result;
  }
  if (name == "atan" || name == "noise") {
    requireArguments(name, count, std::clamp<std::size_t>(count, 1, 2));
    const Value second = count > 1 ? arguments[1] : scalarOf(graph.constant(1));
    return name == "noise" ? noiseOf(graph, arguments)
                           : componentwise(graph, opAtan, std::array{arguments[0], second});
  }
  if (name == "dot") {
    requireArguments(name, count, 2);
    return scalarOf(reduced(graph, opAdd, componentwise(graph, opMultiply, arguments)));
  }
  if (name == "random") {
    requireArguments(name, count, 1);
    return componentwise(
        graph, opRandom,
        std::array{scalarOf(kernel::inputKeyHigh), scalarOf(kernel::inputKeyLow), arguments[0]});
  }
  if (name == "transpose") {
    requireArguments(name, count, 1);
    return transposed(arguments[0]);
  }
  return std::nullopt;
}

}  // namespace spindrift::formula
