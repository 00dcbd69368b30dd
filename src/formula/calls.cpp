// The part of the Compiler that chooses among overloads, and inlines calls.

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "formula/compiler.hpp"
#include "formula/primitives.hpp"

namespace spindrift::formula {

namespace {

constexpr int maxCallDepth = 12;

}  // namespace

std::vector<Value> Compiler::valuesOf(std::span<const Operand> operands) {
  return vectorOf<Value>(operands, &Operand::value);
}

Value Compiler::valueOfCall(const Syntax& callee, std::span<const Syntax> parts) {
  const Syntax& name = callee.parts[0];
  const auto arguments = vectorOf<Operand>(parts, [&](auto& part) { return evaluated(part); });
  const std::vector<Value> values = valuesOf(arguments);
  setLocation(callee);
  if (bracketsOf(callee) != nullptr) {
    return constructed(graph_, typeOf(callee, nullptr, values.size()), values);
  }
  if (const auto own = functions_.find(name.text); own != functions_.end() && !call_.builtinsOnly) {
    // A built-in function of the same name is one more overload.
    const bool isOnlyOwn =
        !findType(name.text) && std::ranges::count(builtinFunctionNames(), name.text) == 0;
    if (const Syntax* function = overloadFor(
            own->second, values, isOnlyOwn ? Conversion::lossy : Conversion::widening)) {
      ++effects_;
      return inlineCall(*function, arguments, callee);
    }
    if (isOnlyOwn) {
      refuseOverloads(own->second, values, callee);
    }
  }
  setLocation(callee);
  if (const std::optional<Type> type = findType(name.text)) {
    return constructed(graph_, *type, values);
  }
  Value result = valueOfBuiltin(name, arguments);
  if (isAmong(name.text, "abs sign min max clamp")) {
    result.type.scalar = commonScalar(values);
  }
  return result;
}

Value Compiler::valueOfBuiltin(const Syntax& name, std::span<const Operand> arguments) {
  const std::vector<Value> values = valuesOf(arguments);
  if (const auto found = libraryFunctions().find(name.text); found != libraryFunctions().end()) {
    const Syntax* function = overloadFor(found->second, values, Conversion::lossy);
    if (function == nullptr) {
      refuseOverloads(found->second, values, name);
    }
    return inlineCall(*function, arguments, name);
  }
  if (std::optional<Value> value = calledPrimitive(graph_, name.text, values)) {
    return *value;
  }
  std::vector<std::string_view> known = builtinFunctionNames();
  append(known, builtinTypeNames());
  append(known, vectorOf<std::string_view>(functions_, &Functions::value_type::first));
  refuseUnknown(name, "function", known);
}

/// The function that needs the least conversion, and the latest of those. Null if none fits.
const Syntax* Compiler::overloadFor(std::span<const Syntax* const> overloads,
                                    std::span<const Value> arguments, Conversion most) {
  const Syntax* best = nullptr;
  std::pair least{most, arguments.size()};
  for (const Syntax* function : overloads) {
    const std::span<const Syntax> parameters = parametersOf(*function);
    graph_.spend(1 + parameters.size());
    if (parameters.size() != arguments.size()) {
      continue;
    }
    std::pair<Conversion, std::size_t> cost;  // The worst conversion, and how many there are.
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Conversion conversion =
          findType(parameters[i].parts[1].parts[0].text)
              ? conversionOf(arguments[i].type, typeOfParameter(parameters[i]))
              : Conversion::impossible;
      cost = {std::max(cost.first, conversion), cost.second + (conversion != Conversion::exact)};
    }
    if (cost <= least) {
      best = function;
      least = cost;
    }
  }
  return best;
}

void Compiler::refuseOverloads(std::span<const Syntax* const> overloads,
                               std::span<const Value> arguments, const Syntax& callee) {
  setLocation(callee);
  if (overloads.size() == 1) {
    const std::span<const Syntax> parameters = parametersOf(*overloads[0]);
    requireArguments(callee.text, arguments.size(), parameters.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Type type = typeOfParameter(parameters[i]);
      setLocation(callee);
      convertedTo(graph_, type, arguments[i]);
    }
  }
  std::string given;
  for (const Value& argument : arguments) {
    given += (given.empty() ? "" : " and ") + described(argument.type);
  }
  throw SemanticError{
      fmt::format("no {:.40}() takes {:.200}", callee.text, given.empty() ? "no values" : given)};
}

/// `out` is taken as `inout`: both are copied in at the call, and copied back at its end.
Value Compiler::inlineCall(const Syntax& function, std::span<const Operand> arguments,
                           const Syntax& callee) {
  const std::span<const Syntax> parameters = parametersOf(function);
  const bool inLibrary = !source_.contains(function.text);
  const Type type = typeOf(function.parts[1]);
  setLocation(callee);
  if (!inLibrary && call_.depth == maxCallDepth) {
    throw SemanticError{
        fmt::format("a function cannot call itself, nor calls go over {} deep", maxCallDepth)};
  }
  Call caller = std::exchange(call_, {type, {}, call_.depth + 1, inLibrary});
  std::vector<std::pair<const Operand*, Value>> outputs;
  Value answer{voidType, {}};
  state_.inFunction([&] {
    std::vector<Place> places;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const Syntax& parameter = parameters[i];
      places.push_back(
          state_.declare(parameter.parts.size() > 2 ? parameter.parts[2].parts[0].text : "",
                         convertedTo(graph_, typeOfParameter(parameter), arguments[i].value)));
    }
    call_.returned = state_.target();
    run(function.parts.back());
    setLocation(function.parts[2]);
    if (type != voidType) {
      answer = answerOfCall("this function must end by returning its answer");
    }
    state_.arriveAt(call_.returned);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (hasQualifier(parameters[i], "out") || hasQualifier(parameters[i], "inout")) {
        outputs.emplace_back(&arguments[i], places[i].read(state_.memory()));
      }
    }
  });
  call_ = std::move(caller);
  setLocation(callee);
  for (const auto& [argument, value] : outputs) {
    if (!argument->place) {
      throw SemanticError{
          fmt::format("{:.40}() needs a variable for each of its out parameters", callee.text)};
    }
    assign(*argument, value);
  }
  return answer;
}

Value Compiler::answerOfCall(std::string_view rule) {
  if (!call_.answer || state_.isReached()) {
    throw SemanticError{fmt::format("{}, {}", rule, described(call_.type))};
  }
  return *call_.answer;
}

void Compiler::answerWith(const Value& value) {
  const Value answer = convertedTo(graph_, call_.type, value);
  call_.answer =
      call_.answer ? chosen(graph_, scalarOf(state_.guard()), answer, *call_.answer) : answer;
  state_.jumpTo(call_.returned);
}

}  // namespace spindrift::formula
