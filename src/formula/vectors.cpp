#include "formula/vectors.hpp"

#include <algorithm>

namespace spindrift::formula {

namespace {

using enum kernel::Opcode;

const std::map<std::string_view, kernel::Opcode> primitives{
    {"min", opMin},   {"max", opMax},   {"abs", opAbs}, {"floor", opFloor}, {"sqrt", opSqrt},
    {"exp2", opExp2}, {"log2", opLog2}, {"pow", opPow}, {"sin", opSin},     {"cos", opCos}};

std::size_t widthOf(std::string_view type) {
  return type.starts_with("vec") ? type.back() - '0' : 1;
}

Vector applied(Graph& graph, kernel::Opcode code, const Vector& a, const Vector& b) {
  return componentwise(graph, code, std::array{a, b});
}

Vector asTruth(Vector value) { return {std::move(value.terms), true}; }

Vector opposite(Graph& graph, const Vector& truth) {
  return asTruth(applied(graph, opSubtract, {{graph.constant(1)}}, truth));
}

Vector folded(Graph& graph, kernel::Opcode code, const Vector& vector) {
  Term whole = vector.terms.front();
  for (const Term term : std::span(vector.terms).subspan(1)) {
    whole = graph.apply(code, whole, term);
  }
  return {{whole}};
}

Term truncated(Graph& graph, Term x) {
  const Term zero = graph.constant(0);
  const Term size = graph.apply(opFloor, graph.apply(opAbs, x));
  return graph.apply(opChoose, graph.apply(opLess, x, zero), graph.apply(opSubtract, zero, size),
                     size);
}

Vector noiseOf(Graph& graph, std::span<const Vector> arguments) {
  const std::vector<Term> place = convertedTo(graph, "vec2", arguments[0]).terms;
  const Term turns =
      arguments.size() > 1 ? convertedTo(graph, "float", arguments[1]).terms[0] : graph.constant(0);
  return {{graph.apply(opNoise, place[0], place[1], turns)}};
}

}  // namespace

std::string typeNameOf(const Vector& value) {
  return value.terms.size() > 1 ? fmt::format("vec{}", value.terms.size())
         : value.truth          ? "bool"
                                : "float";
}

Vector convertedTo(Graph& graph, std::string_view type, Vector value) {
  if (type == "genType") {
    return value;
  }
  if (value.terms.size() != widthOf(type) || (type == "bool" && !value.truth)) {
    throw SemanticError{fmt::format("expected {} {}, but this is a {}", type == "int" ? "an" : "a",
                                    type, typeNameOf(value))};
  }
  return {type == "int" ? std::vector{truncated(graph, value.terms[0])} : std::move(value.terms),
          type == "bool"};
}

Vector constructed(Graph& graph, std::string_view type, std::span<const Vector> arguments) {
  Vector all;
  for (const Vector& argument : arguments) {
    all.terms.insert(all.terms.end(), argument.terms.begin(), argument.terms.end());
  }
  const std::size_t width = widthOf(type);
  if (all.terms.size() != 1 &&
      (all.terms.size() < width || all.terms.size() - arguments.back().terms.size() >= width)) {
    throw SemanticError{fmt::format("a {} takes {} number{}, and this has {}", type, width,
                                    width > 1 ? "s" : "", all.terms.size())};
  }
  all.terms.resize(width, Term(all.terms.front()));
  return type == "bool" ? asTruth(applied(graph, opDiffer, all, {{graph.constant(0)}}))
                        : convertedTo(graph, type, all);
}

std::vector<std::size_t> placesOf(std::string_view letters, std::size_t width) {
  std::vector<std::size_t> places;
  for (const char letter : letters) {
    const std::size_t found = std::string_view("xyzwrgba").find(letter);
    if (found == std::string_view::npos || found % 4 >= width || letters.size() > 4) {
      throw SemanticError{
          fmt::format("a {} has no .{:.30}", typeNameOf({std::vector<Term>(width)}), letters)};
    }
    places.push_back(found % 4);
  }
  return places;
}

Vector componentwise(Graph& graph, kernel::Opcode code, std::span<const Vector> operands) {
  const Vector& widest =
      *std::ranges::max_element(operands, {}, [](const Vector& v) { return v.terms.size(); });
  Vector result;
  for (std::size_t place = 0; place < widest.terms.size(); ++place) {
    std::array<Term, 3> terms{};
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const std::vector<Term>& own = operands[i].terms;
      if (own.size() != 1 && own.size() != widest.terms.size()) {
        throw SemanticError{fmt::format("a {} and a {} do not go together", typeNameOf(operands[i]),
                                        typeNameOf(widest))};
      }
      terms.at(i) = own[place % own.size()];
    }
    result.terms.push_back(graph.apply(code, terms[0], terms[1], terms[2]));
  }
  return result;
}

Term conditionOf(const Vector& value) {
  if (!value.truth || value.terms.size() != 1) {
    throw SemanticError{
        fmt::format("expected a condition, such as x > 0, but this is a {}", typeNameOf(value))};
  }
  return value.terms[0];
}

Vector prefixed(Graph& graph, std::string_view symbol, const Vector& value) {
  return symbol == "!"   ? Vector{{graph.negation(conditionOf(value))}, true}
         : symbol == "-" ? applied(graph, opSubtract, {{graph.constant(0)}}, value)
                         : value;
}

Vector combined(Graph& graph, std::string_view symbol, const Vector& a, const Vector& b) {
  static const std::map<std::string_view, kernel::Opcode> arithmetic{
      {"+", opAdd}, {"-", opSubtract}, {"*", opMultiply}, {"/", opDivide}};
  if (const auto found = arithmetic.find(symbol); found != arithmetic.end()) {
    return applied(graph, found->second, a, b);
  }
  if (symbol == "^") {
    throw SemanticError{"for a power, write pow(x, y)"};
  }
  if (symbol == "%") {
    const Vector quotient =
        componentwise(graph, opFloor, std::array{applied(graph, opDivide, a, b)});
    return applied(graph, opSubtract, a, applied(graph, opMultiply, quotient, b));
  }
  if (symbol == "&&" || symbol == "||") {
    const std::array terms{conditionOf(a), conditionOf(b)};
    return {{symbol == "&&" ? graph.both(terms[0], terms[1]) : graph.either(terms[0], terms[1])},
            true};
  }
  const Vector strict = symbol == "==" || symbol == "!="
                            ? folded(graph, opMax, applied(graph, opDiffer, a, b))
                        : symbol == "<" || symbol == ">=" ? applied(graph, opLess, a, b)
                                                          : applied(graph, opLess, b, a);
  return symbol.size() == 1 || symbol == "!=" ? asTruth(strict) : opposite(graph, strict);
}

Vector chosen(Graph& graph, const Vector& condition, const Vector& a, const Vector& b) {
  conditionOf({{condition.terms[0]}, condition.truth});
  return {componentwise(graph, opChoose, std::array{condition, a, b}).terms, a.truth && b.truth};
}

void requireArguments(std::string_view function, std::size_t given, std::size_t wanted) {
  if (given != wanted) {
    throw SemanticError{fmt::format("{}() takes {} value{}, and this has {}", function, wanted,
                                    wanted == 1 ? "" : "s", given)};
  }
}

std::optional<Vector> calledBasic(Graph& graph, std::string_view name,
                                  std::span<const Vector> arguments) {
  const std::size_t count = arguments.size();
  if (const auto found = primitives.find(name); found != primitives.end()) {
    requireArguments(name, count, operandCountOf(found->second));
    return componentwise(graph, found->second, arguments);
  }
  if (name == "atan" || name == "noise") {
    requireArguments(name, count, std::clamp<std::size_t>(count, 1, 2));
    return name == "noise" ? noiseOf(graph, arguments)
                           : applied(graph, opAtan, arguments[0],
                                     count > 1 ? arguments[1] : Vector{{graph.constant(1)}});
  }
  if (name == "dot") {
    requireArguments(name, count, 2);
    return folded(graph, opAdd, applied(graph, opMultiply, arguments[0], arguments[1]));
  }
  if (name == "random") {
    requireArguments(name, count, 1);
    return componentwise(
        graph, opRandom,
        std::array{Vector{{kernel::inputKeyHigh}}, Vector{{kernel::inputKeyLow}}, arguments[0]});
  }
  return std::nullopt;
}

std::vector<std::string_view> basicFunctions() {
  std::vector<std::string_view> names{"atan", "noise", "dot", "random"};
  for (const auto& [name, code] : primitives) {
    names.push_back(name);
  }
  return names;
}

}  // namespace spindrift::formula
