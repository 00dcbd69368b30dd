// The part of the Compiler that evaluates expressions.

#include <algorithm>

#include "base/text.hpp"
#include "formula/compiler.hpp"
#include "formula/operators.hpp"

namespace spindrift::formula {

namespace {

/// Keeps the compiler within the 2 MB stack of a thread on Windows.
constexpr int maxDepth = 250;

}  // namespace

Value Compiler::valueOf(const Syntax& part) { return evaluated(part).value; }

Compiler::Operand Compiler::evaluated(const Syntax& part) {
  setLocation(part);
  if (++depth_ > maxDepth) {
    throw SemanticError{
        fmt::format("with its calls, it nests deeper than the limit of {}", maxDepth)};
  }
  std::span<const Syntax> parts = part.parts;
  Operand result;
  switch (part.kind) {
    case Kind::number: result = {numberIn(part.text)}; break;
    case Kind::name: result = variableNamed(part); break;
    case Kind::call: result = {valueOfCall(parts[0], parts.subspan(1))}; break;
    case Kind::operand: result = evaluatedOperand(parts); break;
    case Kind::chain: result = {valueOfChain(parts, 0)}; break;
    case Kind::choice: result = {valueOfChoice(parts)}; break;
    case Kind::assignment: result = {valueOfAssignment(parts)}; break;
    default:
      std::ranges::for_each(parts.first(parts.size() - 1), [&](auto& p) { runForEffect(p); });
      result = {valueOf(parts.back())};
  }
  --depth_;
  setLocation(part);
  return result;
}

Value Compiler::numberIn(std::string_view text) {
  const bool isHex = text.find_first_of("xX") != std::string_view::npos;
  if (text.find_first_of("uU") != std::string_view::npos) {
    throw SemanticError{std::string(noUnsigned)};
  }
  const std::optional<double> number = isHex
                                           ? std::optional<double>(integerIn(text))
                                           : parseNumber(text.substr(0, text.find_first_of("fF")));
  if (!number) {
    throw SemanticError{"this number is out of range"};
  }
  const bool isWhole = isHex || text.find_first_of(".eEfF") == std::string_view::npos;
  const bool isInt = source_.contains(text) && source_.tokenAt(text).isInt;
  return scalarOf(graph_.constant(*number), !isWhole ? Scalar::real
                                            : isInt  ? Scalar::integer
                                                     : Scalar::bare);
}

Compiler::Operand Compiler::variableNamed(const Syntax& name) {
  const std::optional<Place> place = state_.find(name.text);
  if (!place) {
    refuseUnknown(name, "name", state_.names());
  }
  return {place->read(state_.memory()), place};
}

Term Compiler::indexIn(const Syntax& brackets) {
  setLocation(brackets);
  if (brackets.parts.empty()) {
    throw SemanticError{"expected an index"};
  }
  return convertedTo(graph_, {Scalar::integer}, valueOf(brackets.parts[0])).terms[0];
}

Place Compiler::elementOf(const Place& place, const Syntax& brackets) {
  const std::size_t count = place.elementCount();
  const Term index = indexIn(brackets);
  if (const float fixed = graph_.valueOf(index).value_or(0);
      state_.isReached() && (fixed < 0 || fixed >= static_cast<float>(count))) {
    throw SemanticError{fmt::format("expected an index from 0 to {}", count - 1)};
  }
  return place.element(index);
}

Compiler::Operand Compiler::selected(const Operand& whole, const Syntax& selector) {
  const Place place = whole.place ? *whole.place : Place(graph_, whole.value.type, 0);
  if (selector.parts.size() > 1) {
    if (selector.parts[0].text != "length") {
      throw SemanticError{"only length() can be called after a dot"};
    }
    const auto count = static_cast<double>(place.elementCount());
    return {scalarOf(graph_.constant(count), Scalar::integer)};
  }
  const Place part = selector.kind == Kind::member ? place.member(selector.parts[0].text)
                                                   : elementOf(place, selector);
  return whole.place ? Operand{part.read(state_.memory()), part}
                     : Operand{part.read(whole.value.terms)};
}

Compiler::Operand Compiler::evaluatedOperand(std::span<const Syntax> parts) {
  const auto stepped = [&](const Operand& operand, std::string_view symbol) {
    const Value one = scalarOf(graph_.constant(1), Scalar::bare);
    return assign(operand, combined(graph_, symbol.substr(1), operand.value, one));
  };
  const auto core = std::ranges::find_if(parts, [](auto& p) { return p.kind != Kind::symbol; });
  Operand operand = evaluated(*core);
  for (const Syntax& suffix : std::span(std::next(core), parts.end())) {
    setLocation(suffix);
    if (suffix.kind == Kind::symbol) {
      stepped(operand, suffix.text);
      operand.place.reset();
    } else {
      operand = selected(operand, suffix);
    }
  }
  for (auto prefix = core; prefix != parts.begin();) {
    setLocation(*--prefix);
    operand = {prefix->text.size() > 1 ? stepped(operand, prefix->text)
                                       : prefixed(graph_, prefix->text, operand.value)};
  }
  return operand;
}

/// Precedence climbing: consumes operands while their operators bind at least this tightly.
Value Compiler::valueOfChain(std::span<const Syntax>& parts, int precedence) {
  Value left = valueOf(parts.front());
  for (parts = parts.subspan(1); !parts.empty() && precedenceOf(parts[0].text) >= precedence;) {
    const Syntax& symbol = parts[0];
    parts = parts.subspan(1);
    Value right;
    const auto evaluateRight = [&] { right = valueOfChain(parts, precedenceOf(symbol.text) + 1); };
    setLocation(symbol);
    if (isAmong(symbol.text, "&& ||")) {
      const Term first = conditionOf(left);
      state_.branch(symbol.text == "&&" ? first : graph_.negation(first), evaluateRight, [] {});
    } else {
      evaluateRight();
    }
    setLocation(symbol);
    left = combined(graph_, symbol.text, left, right);
  }
  return left;
}

/// A vector of conditions chooses each component by itself.
Value Compiler::valueOfChoice(std::span<const Syntax> parts) {
  const Value condition = valueOf(parts[0]);
  std::array<Value, 2> sides;
  const auto first = [&] { sides[0] = valueOf(parts[1]); };
  const auto second = [&] { sides[1] = valueOf(parts[2]); };
  if (condition.type == Type{Scalar::boolean, condition.terms.size()} &&
      condition.terms.size() > 1) {
    first();
    second();
  } else {
    state_.branch(conditionOf(condition), first, second);
  }
  setLocation(parts[0]);
  return chosen(graph_, condition, sides[0], sides[1]);
}

Value Compiler::assign(const Operand& target, const Value& value) {
  if (!target.place) {
    throw SemanticError{"only a variable can be given a value"};
  }
  ++effects_;
  return target.place->write(state_.memory(), value);
}

Value Compiler::valueOfAssignment(std::span<const Syntax> parts) {
  const Operand target = evaluated(parts[0]);
  Value value = valueOf(parts[2]);
  if (const std::string_view symbol = parts[1].text; symbol != "=" && target.place) {
    setLocation(parts[1]);
    value = combined(graph_, symbol.substr(0, symbol.size() - 1),
                     target.place->read(state_.memory()), value);
  }
  setLocation(parts[target.place ? 2 : 0]);
  return assign(target, value);
}

/// Refusing an unused value catches slips such as (1, 2) for vec2(1, 2).
void Compiler::runForEffect(const Syntax& expression) {
  const int before = effects_;
  if (expression.kind == Kind::sequence || expression.kind == Kind::block) {
    std::ranges::for_each(expression.parts, [&](const Syntax& part) { runForEffect(part); });
  } else if (valueOf(expression).type != voidType && effects_ == before) {
    throw SemanticError{"nothing uses this value; only the last one is the answer"};
  }
}

}  // namespace spindrift::formula
