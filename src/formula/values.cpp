#include "formula/values.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "formula/operators.hpp"
#include "formula/tokens.hpp"

namespace spindrift::formula {

namespace {

using enum kernel::Opcode;

[[noreturn]] void refusePair(const Type& a, const Type& b) {
  throw SemanticError{fmt::format("{} and {} do not go together", described(a), described(b))};
}

void requireNumeric(const Value& value) {
  if (!value.type.isNumeric()) {
    throw SemanticError{fmt::format("expected numbers, but this is {}", described(value.type))};
  }
}

Value applied(Graph& graph, kernel::Opcode code, const Value& a, const Value& b) {
  return componentwise(graph, code, std::array{a, b});
}

Value labelled(Scalar scalar, Value value) {
  return {value.type.with(scalar), std::move(value.terms)};
}

Value truncated(Graph& graph, Value value) {
  const Term zero = graph.constant(0);
  for (Term& x : value.terms) {
    const Term size = graph.apply(opFloor, graph.apply(opAbs, x));
    const Term isNegative = graph.apply(opLess, x, zero);
    x = graph.apply(opChoose, isNegative, graph.apply(opSubtract, zero, size), size);
  }
  return labelled(Scalar::integer, std::move(value));
}

/// An array or a struct takes one argument for each element or field.
Value aggregateOf(Graph& graph, const Type& type, std::span<const Value> arguments) {
  const std::vector<Type> parts =
      type.length > 0 ? std::vector(type.length, type.element())
                      : vectorOf<Type>(type.structure->fields, &Structure::Field::type);
  if (arguments.size() != parts.size()) {
    throw SemanticError{fmt::format("{} takes {} value{}, and this has {}", described(type),
                                    parts.size(), parts.size() > 1 ? "s" : "", arguments.size())};
  }
  Value whole{type, {}};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    append(whole.terms, convertedTo(graph, parts[i], arguments[i]).terms);
  }
  return whole;
}

/// A scalar fills the diagonal. A matrix is cut, or is extended with the identity.
Value matrixFrom(Graph& graph, const Type& type, const Value& source) {
  const Term diagonal = source.type.isMatrix() ? graph.constant(1) : source.terms[0];
  Value matrix{type, {}};
  for (std::size_t column = 0; column < type.columns; ++column) {
    for (std::size_t row = 0; row < type.rows; ++row) {
      matrix.terms.push_back(column < source.type.columns && row < source.type.rows
                                 ? source.terms[column * source.type.rows + row]
                             : row == column ? diagonal
                                             : graph.constant(0));
    }
  }
  return matrix;
}

/// A vector is a row on the left of a matrix, and a column on its right.
Value matrixProduct(Graph& graph, const Value& a, const Value& b) {
  const std::size_t inner = b.type.rows;
  const std::size_t rows = a.type.isMatrix() ? a.type.rows : 1;
  if (a.terms.size() != rows * inner) {
    refusePair(a.type, b.type);
  }
  Value product{
      rows > 1 ? Type{Scalar::real, rows, b.type.columns} : Type{Scalar::real, b.type.columns}, {}};
  for (std::size_t place = 0; place < product.type.size(); ++place) {
    Value products;
    for (std::size_t i = 0; i < inner; ++i) {
      products.terms.push_back(graph.apply(opMultiply, a.terms[i * rows + place % rows],
                                           b.terms[place / rows * inner + i]));
    }
    product.terms.push_back(reduced(graph, opAdd, products));
  }
  return product;
}

Value arithmetic(Graph& graph, std::string_view symbol, const Value& a, const Value& b) {
  const Scalar scalar = commonScalar(std::array{a, b});
  if (symbol == "/") {
    const Value quotient = applied(graph, opDivide, a, b);
    return scalar == Scalar::integer ? truncated(graph, quotient) : quotient;
  }
  if (symbol == "%") {
    const Value quotient =
        componentwise(graph, opFloor, std::array{applied(graph, opDivide, a, b)});
    return labelled(scalar, applied(graph, opSubtract, a, applied(graph, opMultiply, quotient, b)));
  }
  if (symbol == "*" && (a.type.isMatrix() || b.type.isMatrix()) && a.type.isNumeric() &&
      b.type.isNumeric() && a.terms.size() > 1 && b.terms.size() > 1) {
    return matrixProduct(graph, a, b);
  }
  const kernel::Opcode code = symbol == "+" ? opAdd : symbol == "-" ? opSubtract : opMultiply;
  return labelled(scalar, applied(graph, code, a, b));
}

Value compared(Graph& graph, std::string_view symbol, const Value& a, const Value& b) {
  const auto flat = [&](const Value& value) {
    return a.type == b.type && a.type != voidType
               ? Value{{Scalar::real, value.terms.size()}, value.terms}
               : value;
  };
  const Value strict =
      isAmong(symbol, "== !=")
          ? scalarOf(reduced(graph, opMax, applied(graph, opDiffer, flat(a), flat(b))))
      : isAmong(symbol, "< >=") ? applied(graph, opLess, a, b)
                                : applied(graph, opLess, b, a);
  return labelled(Scalar::boolean,
                  isAmong(symbol, "< > !=")
                      ? strict
                      : applied(graph, opSubtract, scalarOf(graph.constant(1)), strict));
}

/// The devices compute with floats, so bits can be worked on only while compiling, as in 1 << i.
Value bitwise(Graph& graph, std::string_view symbol, const Value& a, const Value& b) {
  constexpr float largestExact = 1 << 24;
  const Scalar scalar = commonScalar(std::array{a, b});
  if (symbol == "^" && scalar != Scalar::integer) {
    throw SemanticError{"for a power, write pow(x, y)"};
  }
  const auto fixed = [&](const Value& value) {
    const std::optional<float> number = value.type.isWhole() && value.terms.size() == 1
                                            ? graph.valueOf(value.terms[0])
                                            : std::nullopt;
    if (!number || std::abs(*number) >= largestExact) {
      throw SemanticError{fmt::format(
          "'{}' takes only fixed ints of up to 24 bits; use %, or a hash of floats", symbol)};
    }
    return static_cast<std::int64_t>(*number);
  };
  return scalarOf(graph.constant(integerResult(symbol, fixed(a), fixed(b))), Scalar::integer);
}

}  // namespace

Value zeroOf(Graph& graph, const Type& type) {
  return {type.scalar == Scalar::generic ? Type() : type,
          std::vector(type.size(), graph.constant(0))};
}

Value convertedTo(Graph& graph, const Type& type, Value value) {
  if (conversionOf(value.type, type) == Conversion::impossible) {
    throw SemanticError{
        fmt::format("expected {}, but this is {}", described(type), described(value.type))};
  }
  if (type.scalar == Scalar::generic) {
    return value.type.isWhole() ? labelled(Scalar::real, std::move(value)) : value;
  }
  return type.isWhole() && value.type.scalar == Scalar::real
             ? truncated(graph, std::move(value))
             : labelled(type.scalar, std::move(value));
}

Value constructed(Graph& graph, const Type& type, std::span<const Value> arguments) {
  if (type.length > 0 || type.structure != nullptr) {
    return aggregateOf(graph, type, arguments);
  }
  Value all{type.with(commonScalar(arguments)), {}};
  for (const Value& argument : arguments) {
    requireNumeric(argument);
    append(all.terms, argument.terms);
  }
  if (type.isMatrix() && arguments.size() == 1 &&
      (all.terms.size() == 1 || arguments[0].type.isMatrix())) {
    return matrixFrom(graph, type, arguments[0]);
  }
  const std::size_t size = type.size();
  if (all.terms.size() != 1 && (all.terms.empty() || all.terms.size() < size ||
                                all.terms.size() - arguments.back().terms.size() >= size)) {
    throw SemanticError{fmt::format("{} takes {} number{}, and this has {}", described(type), size,
                                    size > 1 ? "s" : "", all.terms.size())};
  }
  all.terms.resize(size, Term(all.terms.front()));
  return type.scalar == Scalar::boolean
             ? labelled(Scalar::boolean, applied(graph, opDiffer, all, scalarOf(graph.constant(0))))
             : convertedTo(graph, type, all);
}

Value componentwise(Graph& graph, kernel::Opcode code, std::span<const Value> operands) {
  const Type widest =
      std::ranges::max_element(operands, {}, [](const Value& v) { return v.terms.size(); })->type;
  for (const Value& operand : operands) {
    requireNumeric(operand);
    if (operand.terms.size() != 1 && operand.type.with(widest.scalar) != widest) {
      refusePair(operand.type, widest);
    }
  }
  Value result{widest.with(Scalar::real), {}};
  for (std::size_t place = 0; place < widest.size(); ++place) {
    std::array<Term, 3> terms{};
    for (std::size_t i = 0; i < operands.size(); ++i) {
      terms.at(i) = operands[i].terms[place % operands[i].terms.size()];
    }
    result.terms.push_back(graph.apply(code, terms[0], terms[1], terms[2]));
  }
  return result;
}

Term reduced(Graph& graph, kernel::Opcode code, const Value& value) {
  Term whole = value.terms.front();
  for (const Term term : std::span(value.terms).subspan(1)) {
    whole = graph.apply(code, whole, term);
  }
  return whole;
}

Scalar commonScalar(std::span<const Value> values) {
  Scalar scalar = Scalar::bare;
  for (const Value& value : values) {
    scalar = std::max(scalar, value.type.isWhole() ? value.type.scalar : Scalar::real);
  }
  return scalar;
}

Term conditionOf(const Value& value) {
  if (value.type != Type{Scalar::boolean}) {
    throw SemanticError{
        fmt::format("expected a condition, such as x > 0, but this is {}", described(value.type))};
  }
  return value.terms[0];
}

Value prefixed(Graph& graph, std::string_view symbol, const Value& value) {
  const auto number = [&](int whole) { return scalarOf(graph.constant(whole), Scalar::bare); };
  return symbol == "!"   ? scalarOf(graph.negation(conditionOf(value)), Scalar::boolean)
         : symbol == "-" ? arithmetic(graph, "-", number(0), value)
         : symbol == "~" ? bitwise(graph, "^", labelled(Scalar::integer, number(-1)), value)
                         : value;
}

Value combined(Graph& graph, std::string_view symbol, const Value& a, const Value& b) {
  if (isAmong(symbol, "+ - * / %")) {
    return arithmetic(graph, symbol, a, b);
  }
  if (isAmong(symbol, "&& || ^^")) {
    const std::array terms{conditionOf(a), conditionOf(b)};
    return scalarOf(symbol == "&&"   ? graph.both(terms[0], terms[1])
                    : symbol == "||" ? graph.either(terms[0], terms[1])
                                     : graph.apply(opDiffer, terms[0], terms[1]),
                    Scalar::boolean);
  }
  return isAmong(symbol, "& | ^ << >>") ? bitwise(graph, symbol, a, b)
                                        : compared(graph, symbol, a, b);
}

Value chosen(Graph& graph, const Value& condition, const Value& a, const Value& b) {
  if (a.type == b.type && condition.terms.size() == 1) {
    Value result = a;
    for (std::size_t i = 0; i < a.terms.size(); ++i) {
      result.terms[i] = graph.apply(opChoose, condition.terms[0], a.terms[i], b.terms[i]);
    }
    return result;
  }
  return labelled(a.type.scalar == b.type.scalar ? a.type.scalar : commonScalar(std::array{a, b}),
                  componentwise(graph, opChoose, std::array{condition, a, b}));
}

void requireArguments(std::string_view function, std::size_t given, std::size_t wanted) {
  if (given != wanted) {
    throw SemanticError{fmt::format("{:.40}() takes {} value{}, and this has {}", function, wanted,
                                    wanted == 1 ? "" : "s", given)};
  }
}

}  // namespace spindrift::formula
