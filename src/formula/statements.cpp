// The part of the Compiler that runs statements, and unrolls loops.

#include <utility>

#include "formula/compiler.hpp"

namespace spindrift::formula {

void Compiler::run(const Syntax& statement) {
  setLocation(statement);
  if (!state_.isReached()) {
    return;
  }
  const std::span<const Syntax> parts = statement.parts;
  switch (statement.kind) {
    case Kind::function: return addDefinition(functions_, statement);
    case Kind::structure: return defineStructure(statement);
    case Kind::declaration: return runDeclaration(statement);
    case Kind::plain:
      // GLSL allows an unused value. Outside a function, it was probably meant as the answer.
      return call_.depth > 0 && parts[0].kind != Kind::sequence ? void(valueOf(parts[0]))
                                                                : runForEffect(parts[0]);
    case Kind::branch:
      return state_.branch(
          conditionOf(valueOf(parts[0])), [&] { runScoped(parts.subspan(1, 1)); },
          [&] { runScoped(parts.subspan(2)); });
    case Kind::loop:
      return state_.inScope([&] {
        run(parts[0]);
        runLoop(parts[1], parts[3], &parts[2]);
      });
    case Kind::doLoop: return runLoop(parts[1], parts[0], nullptr);
    case Kind::cases: return runSwitch(parts[0], parts.subspan(1));
    case Kind::jump: return runJump(parts);
    default: runScoped(parts);
  }
}

void Compiler::runScoped(std::span<const Syntax> statements) {
  state_.inScope([&] {
    for (const Syntax& statement : statements) {
      run(statement);
    }
  });
}

/// Whether the loop goes on for any particle. Those for which it ends jump to `broken`.
bool Compiler::loopContinues(const Syntax& condition, State::Path& broken) {
  const Term holds =
      condition.kind == Kind::block ? graph_.constant(1) : conditionOf(valueOf(condition));
  if (!graph_.valueOf(holds) && !isAmong("&&", condition.text)) {
    throw SemanticError{
        "a loop must have a fixed length, as with i < 10; break can leave it early"};
  }
  state_.branch(
      holds, [] {}, [&] { state_.jumpTo(broken); });
  return state_.isReached();
}

/// A `do` loop has no step, and runs once before it tests its condition.
void Compiler::runLoop(const Syntax& condition, const Syntax& body, const Syntax* step) {
  const Term before = state_.guard();
  const Term returned = call_.returned.guard;
  State::Path broken = state_.target();
  State::Path* const outerBroken = std::exchange(call_.broken, &broken);
  State::Path* const outerContinued = call_.continued;
  for (bool tests = step != nullptr;
       state_.isReached() && (!tests || loopContinues(condition, broken)); tests = true) {
    State::Path continued = state_.target();
    call_.continued = &continued;
    runScoped({&body, 1});
    state_.arriveAt(continued);
    if (step != nullptr && state_.isReached()) {
      runForEffect(*step);
    }
  }
  state_.arriveAt(broken);
  if (call_.returned.guard == returned) {
    state_.setGuard(before);
  }
  call_.broken = outerBroken;
  call_.continued = outerContinued;
}

void Compiler::runSwitch(const Syntax& selector, std::span<const Syntax> parts) {
  const Value value = convertedTo(graph_, {Scalar::integer}, valueOf(selector));
  const auto matches = [&](const Syntax& label) {
    return conditionOf(combined(graph_, "==", value, valueOf(label.parts[0])));
  };
  Term matchesNone = graph_.constant(1);
  bool hasDefault = false;
  for (const Syntax& part : parts) {
    if (part.kind == Kind::label && part.parts.empty()) {
      hasDefault = true;
    } else if (part.kind == Kind::label) {
      matchesNone = graph_.both(matchesNone, graph_.negation(matches(part)));
    }
  }
  State::Path start = state_.target();
  State::Path broken = start;
  state_.jumpTo(start);
  State::Path* const outerBroken = std::exchange(call_.broken, &broken);
  state_.inScope([&] {
    for (const Syntax& part : parts) {
      part.kind != Kind::label
          ? run(part)
          : state_.arriveAt(start, part.parts.empty() ? matchesNone : matches(part));
    }
  });
  state_.arriveAt(start, hasDefault ? graph_.constant(0) : matchesNone);
  state_.arriveAt(broken);
  call_.broken = outerBroken;
}

void Compiler::runJump(std::span<const Syntax> parts) {
  if (parts[0].text == "return") {
    return answerWith(parts.size() > 1 ? valueOf(parts[1]) : Value{voidType, {}});
  }
  State::Path* const target = parts[0].text == "break" ? call_.broken : call_.continued;
  if (target == nullptr) {
    throw SemanticError{fmt::format("{} belongs in a loop", parts[0].text)};
  }
  state_.jumpTo(*target);
}

}  // namespace spindrift::formula
