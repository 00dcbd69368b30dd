#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "formula/library.hpp"
#include "formula/program.hpp"
#include "formula/syntax.hpp"
#include "formula/vectors.hpp"

namespace spindrift::formula {

namespace {

using Kind = Syntax::Kind;
using Functions = std::map<std::string_view, const Syntax*>;

constexpr int maxCallDepth = 12;
/// Bounds the time to reject a formula. Any formula within maxCost needs far fewer visits.
constexpr int maxVisits = 100'000;
constexpr std::size_t maxNameLength = 32;

const Functions& library() {
  static const Syntax syntax = parse(libraryCode);
  static const Functions functions = [] {
    Functions all;
    for (const Syntax& function : syntax.parts) {
      all[function.parts[1].text] = &function;
    }
    return all;
  }();
  return functions;
}

std::map<std::string_view, Vector> builtinVariables(Graph& graph) {
  using namespace kernel;  // NOLINT(google-build-using-namespace)
  return {{"p", {{inputX, inputY}}},
          {"v", {{inputVelocityX, inputVelocityY}}},
          {"t", {{inputTime}}},
          {"age", {{inputAge}}},
          {"life", {{inputLife}}},
          {"pointer", {{graph.named(pointerX), graph.named(pointerY)}}},
          {"pressed", {{graph.named(pointerPressed)}, true}},
          {"PI", {{graph.constant(std::numbers::pi)}}},
          {"TAU", {{graph.constant(2 * std::numbers::pi)}}},
          {"true", {{graph.constant(1)}, true}},
          {"false", {{graph.constant(0)}, true}}};
}

int precedenceOf(std::string_view symbol) {
  static const std::map<std::string_view, int> ranks{
      {"||", 0}, {"&&", 1}, {"==", 2}, {"!=", 2}, {"<", 3}, {">", 3}, {"<=", 3},
      {">=", 3}, {"+", 4},  {"-", 4},  {"*", 5},  {"/", 5}, {"%", 5}, {"^", 6}};
  return ranks.at(symbol);
}

/// Executes a formula symbolically, on terms instead of numbers. Loops are unrolled, calls are
/// inlined, and both sides of a branch run. `guard_` is the condition under which the current
/// statement is reached, and an assignment takes effect only where it is true.
class Compiler {
 public:
  Compiler(std::string_view code, const std::vector<std::string>& parameters) : code_(code) {
    scopes_.emplace_back();
    for (const auto& [name, value] : builtinVariables(graph_)) {
      scopes_[0][name] = {typeNameOf(value), value, guard_};
    }
    for (const std::string& name : parameters) {
      scopes_[0][name] = {"float", {{graph_.named(name)}}, guard_};
    }
  }

  Program compiled(const Syntax& whole, ResultType answer) try {
    call_.type = answer == ResultType::vector ? "vec2" : "float";
    const Syntax* last = nullptr;
    for (const Syntax& part : whole.parts) {
      last = part.kind == Kind::block && part.parts.empty() ? last : &part;
    }
    for (const Syntax& part : whole.parts) {
      &part == last ? runLast(part) : run(part);
    }
    where_ = code_.substr(code_.size());
    const std::vector<Term> terms = answerOfCall("the formula must end with its answer").terms;
    where_ = code_.substr(0, 0);
    return graph_.programFor({terms.front(), terms.back()});
  } catch (const SemanticError& error) {
    throw FormulaError(code_, spanOf(where_), error.why);
  }

 private:
  struct Variable {
    std::string type;
    Vector value;
    Term guard;  ///< The guard at the declaration.
  };

  struct Call {
    std::string_view type;
    std::size_t firstScope = 0;
    int depth = 0;
    bool inLibrary = false;
    std::optional<Vector> answer{};
    std::optional<Term> broken{};  ///< True where the innermost loop has run a `break`.
    Term continued = 0;            ///< True where this iteration has run a `continue`.
  };

  [[nodiscard]] Span spanOf(std::string_view text) const {
    return {static_cast<std::size_t>(text.data() - code_.data()), trimmed(text).size()};
  }

  /// Later errors are reported at this part. In library code, they stay at the user's call.
  void setLocation(const Syntax& part) {
    where_ = call_.inLibrary ? where_ : part.text;
    if (++visits_ > maxVisits) {
      throw SemanticError{
          fmt::format("it takes far more than the limit of {} operations", maxCost)};
    }
  }

  [[noreturn]] void refuseUnknown(const Syntax& name, std::string_view what,
                                  const std::vector<std::string_view>& known) const {
    const std::string_view near = name.text.size() > 1 ? nearestTo(name.text, known) : "";
    throw FormulaError(
        code_, spanOf(name.text),
        fmt::format("unknown {} '{:.40}'{}", what, name.text,
                    near.empty() ? "" : fmt::format("; did you mean '{}'?", near)),
        what == "name" && parameterNameError(name.text).empty() ? std::string(name.text) : "");
  }

  /// A function can read its own scopes and the global one, and can assign only to its own.
  Variable& find(const Syntax& name, bool toChange) {
    std::vector<std::string_view> known;
    for (std::size_t scope = scopes_.size(); scope-- > 0;) {
      if (scope > 0 && scope < call_.firstScope) {
        continue;
      }
      if (const auto found = scopes_[scope].find(name.text); found != scopes_[scope].end()) {
        if (toChange && scope < call_.firstScope) {
          throw SemanticError{"a function cannot change what lies outside it"};
        }
        return found->second;
      }
    }
    for (const auto& scope : scopes_) {
      for (const auto& entry : scope) {
        known.push_back(entry.first);
      }
    }
    refuseUnknown(name, "name", known);
  }

  std::vector<std::size_t> picked(const Syntax& selector, std::size_t width) {
    if (selector.kind == Kind::member) {
      setLocation(selector);
      return placesOf(selector.parts[0].text, width);
    }
    const std::optional<float> index = graph_.valueOf(valueAs("int", selector.parts[0]).terms[0]);
    if (!index || *index < 0 || *index >= static_cast<float>(width)) {
      throw SemanticError{fmt::format("expected a fixed number from 0 to {}", width - 1)};
    }
    return {static_cast<std::size_t>(*index)};
  }

  template <class Item>
  std::vector<Item> selected(std::vector<Item> items, std::span<const Syntax> selectors) {
    for (const Syntax& selector : selectors) {
      items =
          vectorOf<Item>(picked(selector, items.size()), [&](std::size_t i) { return items[i]; });
    }
    return items;
  }

  Vector valueOfOperand(std::span<const Syntax> parts) {
    const auto core = std::ranges::find_if(parts, [](auto& p) { return p.kind != Kind::symbol; });
    Vector value = valueOf(*core);
    value.terms = selected(std::move(value.terms), {std::next(core), parts.end()});
    for (auto symbol = core; symbol != parts.begin();) {
      setLocation(*--symbol);
      value = prefixed(graph_, symbol->text, value);
    }
    return value;
  }

  /// Precedence climbing: consumes operands while their operators bind at least this tightly.
  Vector valueOfChain(std::span<const Syntax>& parts, int precedence) {
    Vector left = valueOf(parts.front());
    for (parts = parts.subspan(1); !parts.empty() && precedenceOf(parts[0].text) >= precedence;) {
      const Syntax& symbol = parts[0];
      parts = parts.subspan(1);
      const Vector right = valueOfChain(parts, precedenceOf(symbol.text) + 1);
      setLocation(symbol);
      left = combined(graph_, symbol.text, left, right);
    }
    return left;
  }

  Vector valueOf(const Syntax& part) {
    setLocation(part);
    std::span<const Syntax> parts = part.parts;
    switch (part.kind) {
      case Kind::number: return {{graph_.constant(numberIn(part.text))}};
      case Kind::name: return find(part, false).value;
      case Kind::call: return valueOfCall(parts[0], valuesOf(parts.subspan(1)));
      case Kind::operand: return valueOfOperand(parts);
      case Kind::chain: return valueOfChain(parts, 0);
      default: {
        const std::vector<Vector> values = valuesOf(parts);
        setLocation(parts[0]);
        return values.size() == 1 ? values[0] : chosen(graph_, values[0], values[1], values[2]);
      }
    }
  }

  static double numberIn(std::string_view digits) {
    if (const std::optional<double> number = parseNumber(digits)) {
      return *number;
    }
    throw SemanticError{"this number is out of range"};
  }

  std::vector<Vector> valuesOf(std::span<const Syntax> parts) {
    return vectorOf<Vector>(parts, [&](const Syntax& part) { return valueOf(part); });
  }

  Vector valueAs(std::string_view type, const Syntax& part) {
    return convertedTo(graph_, type, valueOf(part));
  }

  Vector valueOfCall(const Syntax& name, const std::vector<Vector>& arguments) {
    setLocation(name);
    if (name.kind == Kind::type) {
      return constructed(graph_, name.text, arguments);
    }
    if (!call_.inLibrary && functions_.contains(name.text)) {
      return inlineCall(*functions_.at(name.text), arguments, false);
    }
    if (library().contains(name.text)) {
      return inlineCall(*library().at(name.text), arguments, true);
    }
    if (std::optional<Vector> value = calledBasic(graph_, name.text, arguments)) {
      return *value;
    }
    std::vector<std::string_view> known = basicFunctions();
    for (const Functions* functions : {&library(), &std::as_const(functions_)}) {
      for (const auto& entry : *functions) {
        known.push_back(entry.first);
      }
    }
    known.insert(known.end(), {"vec2", "vec3", "vec4", "float"});
    refuseUnknown(name, "function", known);
  }

  Vector inlineCall(const Syntax& function, const std::vector<Vector>& arguments, bool inLibrary) {
    const std::vector<Syntax>& parts = function.parts;
    requireArguments(parts[1].text, arguments.size(), (parts.size() - 3) / 2);
    if (!inLibrary && call_.depth == maxCallDepth) {
      throw SemanticError{
          fmt::format("a function cannot call itself, nor calls go over {} deep", maxCallDepth)};
    }
    const Call caller =
        std::exchange(call_, {parts[0].text, scopes_.size(), call_.depth + 1, inLibrary});
    const Term guard = std::exchange(guard_, graph_.constant(1));
    scopes_.emplace_back();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const std::string_view type = parts[2 + 2 * i].text;
      declare(type, parts[3 + 2 * i].text, convertedTo(graph_, type, arguments[i]));
    }
    run(parts.back());
    setLocation(parts[1]);
    Vector answer = answerOfCall("this function must end by returning its answer");
    scopes_.pop_back();
    guard_ = guard;
    call_ = caller;
    return answer;
  }

  Vector answerOfCall(std::string_view rule) {
    if (!call_.answer || isReached()) {
      throw SemanticError{fmt::format("{}, a {}", rule, call_.type)};
    }
    return *call_.answer;
  }

  [[nodiscard]] bool isReached() const { return graph_.valueOf(guard_) != 0; }

  void declare(std::string_view type, std::string_view name, Vector value) {
    scopes_.back()[name] = {std::string(type), std::move(value), guard_};
  }

  void answerWith(const Vector& value) {
    const Vector answer = convertedTo(graph_, call_.type, value);
    call_.answer = call_.answer ? chosen(graph_, {{guard_}, true}, answer, *call_.answer) : answer;
    guard_ = graph_.constant(0);
  }

  /// A formula may end with an expression, or with a function that is then called on `p`.
  void runLast(const Syntax& last) {
    if (last.kind == Kind::plain && last.parts.size() == 1) {
      return answerWith(valueOf(last.parts[0]));
    }
    run(last);
    if (last.kind == Kind::function && last.parts.size() == 5 && isReached()) {
      answerWith(valueOfCall(last.parts[1], {builtinVariables(graph_).at("p")}));
    }
  }

  void run(const Syntax& statement) {
    setLocation(statement);
    if (!isReached()) {
      return;
    }
    const std::vector<Syntax>& parts = statement.parts;
    switch (statement.kind) {
      case Kind::function: functions_[parts[1].text] = &statement; break;
      case Kind::declaration: return runDeclaration(parts[0].text, std::span(parts).subspan(1));
      case Kind::plain: return runAssignment(parts);
      case Kind::branch: return runBranch(parts);
      case Kind::loop: return runLoop(parts);
      case Kind::jump: return runJump(parts);
      default: runScoped(parts);
    }
  }

  void runScoped(std::span<const Syntax> statements) {
    scopes_.emplace_back();
    for (const Syntax& statement : statements) {
      run(statement);
    }
    scopes_.pop_back();
  }

  void runDeclaration(std::string_view type, std::span<const Syntax> variables) {
    for (const Syntax& variable : variables) {
      declare(type, variable.parts[0].text,
              variable.parts.size() > 1
                  ? valueAs(type, variable.parts[1])
                  : constructed(graph_, type, std::array{Vector{{graph_.constant(0)}}}));
    }
  }

  void runAssignment(std::span<const Syntax> parts) {
    if (parts.size() == 1) {
      throw SemanticError{"nothing uses this value; only the last one is the answer"};
    }
    const bool isPrefix = parts[0].kind == Kind::symbol;
    const Syntax& target = parts[isPrefix ? 1 : 0];
    const std::string_view symbol = parts[isPrefix ? 0 : 1].text;
    const std::vector<Syntax>& path = target.parts[0].parts[0].parts;
    Vector value = parts.size() > 2 ? valueOf(parts[2]) : Vector{{graph_.constant(1)}};
    if (symbol != "=") {
      value = combined(graph_, symbol.substr(0, 1), valueOf(target), value);
    }
    setLocation(target);
    if (target.parts.size() > 1 || target.parts[0].parts.size() > 1 || path[0].kind != Kind::name) {
      throw SemanticError{"only a variable can be given a value"};
    }
    std::vector<std::size_t> places(find(path[0], true).value.terms.size());
    std::iota(places.begin(), places.end(), 0);
    places = selected(places, std::span(path).subspan(1));
    Variable& variable = find(path[0], true);
    setLocation(parts.back());
    const bool whole = path.size() == 1 && variable.type != "genType";
    value = convertedTo(
        graph_, whole ? variable.type : typeNameOf({std::vector<Term>(places.size())}), value);
    for (std::size_t i = 0; i < places.size(); ++i) {
      Term& term = variable.value.terms[places[i]];
      term = guard_ == variable.guard
                 ? value.terms[i]
                 : graph_.apply(kernel::Opcode::opChoose, guard_, value.terms[i], term);
    }
  }

  void runBranch(std::span<const Syntax> parts) {
    const Term condition = conditionOf(valueOf(parts[0]));
    const Term before = guard_;
    const std::array starts{graph_.both(before, condition),
                            graph_.both(before, graph_.negation(condition))};
    std::array ends = starts;
    for (std::size_t way = 0; way + 1 < parts.size(); ++way) {
      guard_ = starts.at(way);
      runScoped(parts.subspan(way + 1, 1));
      ends.at(way) = guard_;
    }
    guard_ = ends == starts ? before : graph_.either(ends[0], ends[1]);
  }

  bool loopContinues(const Syntax& condition) {
    if (const std::optional<float> holds = graph_.valueOf(conditionOf(valueOf(condition)))) {
      return *holds != 0;
    }
    throw SemanticError{
        "a loop must have a fixed length, as with i < 10; break can leave it early"};
  }

  /// The loop's step runs for all particles, even those that have left, so the counter is constant.
  void runLoop(std::span<const Syntax> parts) {
    const Term before = guard_;
    const Term never = graph_.constant(0);
    const std::optional<Term> outerBroken = std::exchange(call_.broken, never);
    const Term outerContinued = call_.continued;
    scopes_.emplace_back();
    for (run(parts[0]); isReached() && loopContinues(parts[1]);) {
      call_.continued = never;
      runScoped(parts.last(1));
      const Term staying = graph_.either(std::exchange(guard_, before), call_.continued);
      run(parts[2]);
      guard_ = staying;
    }
    scopes_.pop_back();
    guard_ = graph_.either(guard_, std::exchange(call_.broken, outerBroken).value_or(never));
    call_.continued = outerContinued;
  }

  void runJump(std::span<const Syntax> parts) {
    if (parts[0].text == "return") {
      return answerWith(valueOf(parts[1]));
    }
    if (!call_.broken) {
      throw SemanticError{fmt::format("{} belongs in a loop", parts[0].text)};
    }
    Term& left = parts[0].text == "break" ? *call_.broken : call_.continued;
    left = graph_.either(left, std::exchange(guard_, graph_.constant(0)));
  }

  std::string_view code_;
  std::string_view where_ = code_.substr(0, 0);
  int visits_ = 0;
  Graph graph_;
  Term guard_ = graph_.constant(1);
  std::vector<std::map<std::string_view, Variable>> scopes_;
  Functions functions_;
  Call call_;
};

}  // namespace

Program compile(std::string_view code, ResultType answer,
                const std::vector<std::string>& parameters) {
  return Compiler(code, parameters).compiled(parse(code), answer);
}

std::string parameterNameError(std::string_view name) {
  Graph graph;
  return !isName(name) || name.size() > maxNameLength
             ? fmt::format(
                   "a parameter's name is up to {} letters, digits and _, as a variable's is",
                   maxNameLength)
         : builtinVariables(graph).contains(name)
             ? fmt::format("formulas already have a '{}'", name)
             : "";
}

}  // namespace spindrift::formula
