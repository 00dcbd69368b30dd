#pragma once

#include <deque>

#include "formula/functions.hpp"
#include "formula/state.hpp"

namespace spindrift::formula {

/// Executes a formula symbolically, on terms instead of numbers. Loops are unrolled, calls are
/// inlined, and both sides of a branch run.
class Compiler {
 public:
  Compiler(const Source& source, const std::vector<std::string>& parameters, int dimensions);

  /// Throws a FormulaError.
  Program compiled(const Syntax& whole, ResultType answer);

 private:
  using Kind = Syntax::Kind;

  struct Call {
    Type type;
    State::Path returned;
    int depth = 0;
    bool builtinsOnly = false;  ///< Whether the user's functions and types are hidden.
    std::optional<Value> answer{};
    State::Path* broken = nullptr;  ///< Where `break` leads.
    State::Path* continued = nullptr;
  };

  /// An expression's value, and its place if it can be assigned to.
  struct Operand {
    Value value;
    std::optional<Place> place{};
  };

  void runLast(const Syntax& last);
  void setLocation(const Syntax& part);
  [[noreturn]] void refuseUnknown(const Syntax& name, std::string_view what,
                                  const std::vector<std::string_view>& known) const;

  // In declarations.cpp
  [[nodiscard]] std::optional<Type> findType(std::string_view name) const;
  Type typeOf(const Syntax& type, const Syntax* variable = nullptr, std::size_t length = 0);
  Type typeOfParameter(const Syntax& parameter);
  void defineStructure(const Syntax& definition);
  Value initialValue(const Type& type, const Syntax& initializer);
  void runDeclaration(const Syntax& declaration);

  // In expressions.cpp
  Value valueOf(const Syntax& part);
  Operand evaluated(const Syntax& part);
  Value numberIn(std::string_view text);
  Operand variableNamed(const Syntax& name);
  Term indexIn(const Syntax& brackets);
  Place elementOf(const Place& place, const Syntax& brackets);
  Operand selected(const Operand& whole, const Syntax& selector);
  Operand evaluatedOperand(std::span<const Syntax> parts);
  Value valueOfChain(std::span<const Syntax>& parts, int precedence);
  Value valueOfChoice(std::span<const Syntax> parts);
  Value assign(const Operand& target, const Value& value);
  Value valueOfAssignment(std::span<const Syntax> parts);
  void runForEffect(const Syntax& expression);

  // In calls.cpp
  static std::vector<Value> valuesOf(std::span<const Operand> operands);
  Value valueOfCall(const Syntax& callee, std::span<const Syntax> parts);
  Value valueOfBuiltin(const Syntax& name, std::span<const Operand> arguments);
  const Syntax* overloadFor(std::span<const Syntax* const> overloads,
                            std::span<const Value> arguments, Conversion most);
  [[noreturn]] void refuseOverloads(std::span<const Syntax* const> overloads,
                                    std::span<const Value> arguments, const Syntax& callee);
  Value inlineCall(const Syntax& function, std::span<const Operand> arguments,
                   const Syntax& callee);
  Value answerOfCall(std::string_view rule);
  void answerWith(const Value& value);

  // In statements.cpp
  void run(const Syntax& statement);
  void runScoped(std::span<const Syntax> statements);
  bool loopContinues(const Syntax& condition, State::Path& broken);
  void runLoop(const Syntax& condition, const Syntax& body, const Syntax* step);
  void runSwitch(const Syntax& selector, std::span<const Syntax> parts);
  void runJump(std::span<const Syntax> parts);

  static constexpr std::string_view noUnsigned =
      "formulas have no unsigned integers; use random(), or a hash of floats";

  const Source& source_;
  int dimensions_;
  std::optional<std::string_view> where_;
  int depth_ = 0;    ///< Of the expression that is being evaluated, through all calls.
  int effects_ = 0;  ///< Counts assignments, and calls that may make some.
  Graph graph_{dimensions_};
  State state_{graph_};
  std::deque<Structure> structures_;
  std::map<std::string_view, Type> structureTypes_;
  Functions functions_;
  Call call_;
};

}  // namespace spindrift::formula
