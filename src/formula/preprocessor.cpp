#include "formula/preprocessor.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "formula/macros.hpp"
#include "formula/operators.hpp"

namespace spindrift::formula {

namespace {

/// Evaluates the integer expression of an #if. A name that is left after expansion counts as 0.
class Condition {
 public:
  Condition(std::string_view code, const Token& directive, std::span<const Token> tokens)
      : code_(code), rest_(tokens), where_(directive.span) {}

  bool holds() {
    const std::int32_t value = chain(0, 0);
    if (!take().empty()) {
      refuse("expected the end of the line");
    }
    return value != 0;
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const { throw FormulaError(code_, where_, why); }

  std::string_view take() {
    if (rest_.empty()) {
      return {};
    }
    const Token& token = rest_.front();
    rest_ = rest_.subspan(1);
    where_ = token.span;
    return token.text;
  }

  std::int32_t chain(int precedence, int depth) {
    std::int32_t left = operand(depth);
    while (!rest_.empty() && precedenceOf(rest_[0].text) >= precedence) {
      const std::string_view symbol = take();
      const std::int32_t right = chain(precedenceOf(symbol) + 1, depth);
      if (right == 0 && isAmong(symbol, "/ %")) {
        refuse("this divides by 0");
      }
      left = integerResult(symbol, left, right);
    }
    return left;
  }

  std::int32_t operand(int depth) {
    const std::string_view word = take();
    if (depth > maxNesting) {
      refuse(fmt::format("it nests deeper than the limit of {}", maxNesting));
    }
    if (word == "(") {
      const std::int32_t value = chain(0, depth + 1);
      if (take() != ")") {
        refuse("expected ')'");
      }
      return value;
    }
    if (isAmong(word, "+ - ! ~")) {
      const std::int32_t value = operand(depth + 1);
      return word == "~" ? ~value : integerResult(word == "!" ? "==" : word, 0, value);
    }
    if (!isIdentifier(word) && !integerIn(word)) {
      refuse("expected a whole number");
    }
    return static_cast<std::int32_t>(integerIn(word).value_or(word == "true" ? 1 : 0));
  }

  std::string_view code_;
  std::span<const Token> rest_;
  Span where_;
};

class Preprocessor {
 public:
  explicit Preprocessor(std::string_view code) : code_(code), macros_(code) {}

  Tokens run() {
    const Tokens tokens = tokensOf(code_);
    const auto isHash = [](const Token& token) { return token.startsLine && token.text == "#"; };
    Tokens result;
    for (auto first = tokens.begin(), end = first; first != tokens.end(); first = end) {
      end = std::find_if(first + 1, tokens.end(), [&](const Token& token) {
        return isHash(*first) ? token.startsLine : isHash(token);
      });
      if (isHash(*first) && first + 1 != end) {
        obey({first + 1, end});
      } else if (!isHash(*first) && isActive()) {
        append(result, macros_.expanded({first, end}));
      }
    }
    if (!groups_.empty()) {
      throw FormulaError(code_, groups_.back().start, "expected an #endif for this");
    }
    return result;
  }

 private:
  /// An #if with its #elif and #else parts.
  struct Group {
    Span start;
    bool isDecided;  ///< Whether no further part can be the active one.
    bool isActive = false;
    bool hasElse = false;
  };

  [[nodiscard]] bool isActive() const { return groups_.empty() || groups_.back().isActive; }

  /// `line` starts after the #.
  void obey(std::span<const Token> line) {
    const std::string& word = line[0].text;
    if (isAmong(word, "if ifdef ifndef elif else endif")) {
      return obeyConditional(line);
    }
    if (!isActive() || isAmong(word, "version extension pragma line")) {
      return;
    }
    if (word == "define") {
      nameAfter(line);
      return macros_.define(line.subspan(1));
    }
    if (word == "undef") {
      return macros_.undefine(nameAfter(line));
    }
    const Span all = joined(line[0].span, line.back().span);
    throw FormulaError(
        code_, all,
        word == "error"     ? fmt::format("#{:.200}", code_.substr(all.start, all.length))
        : word == "include" ? "a formula cannot read a file; paste the file's text here"
                            : fmt::format("unknown directive '#{:.40}'", word));
  }

  void obeyConditional(std::span<const Token> line) {
    const std::string& word = line[0].text;
    if (word.starts_with("if")) {
      groups_.push_back({line[0].span, !isActive()});
    }
    if (groups_.empty() || (groups_.back().hasElse && word != "endif")) {
      throw FormulaError(code_, line[0].span, fmt::format("this #{} has no #if", word));
    }
    if (word == "endif") {
      return groups_.pop_back();
    }
    Group& group = groups_.back();
    group.hasElse = word == "else";
    group.isActive = !group.isDecided && (group.hasElse || holds(line));
    group.isDecided = group.isDecided || group.isActive;
  }

  bool holds(std::span<const Token> line) {
    if (line[0].text.ends_with("def")) {
      return macros_.contains(nameAfter(line)) == (line[0].text == "ifdef");
    }
    Tokens tokens;
    for (std::size_t i = 1; i < line.size(); ++i) {
      tokens.push_back(line[i]);
      if (line[i].text == "defined") {
        if (i + 1 < line.size() && line[i + 1].text == "(") {
          tokens.back() = line[++i];
          tokens.push_back(line[i]);
        }
        tokens.back().text = macros_.contains(nameAfter(line.subspan(i++))) ? "1" : "0";
      }
    }
    return Condition(code_, line[0], macros_.expanded(tokens)).holds();
  }

  const std::string& nameAfter(std::span<const Token> line) const {
    if (line.size() < 2 || !isIdentifier(line[1].text)) {
      throw FormulaError(code_, line[0].span,
                         fmt::format("expected a name after '{}'", line[0].text));
    }
    return line[1].text;
  }

  std::string_view code_;
  Macros macros_;
  std::vector<Group> groups_;
};

}  // namespace

Tokens preprocessed(std::string_view code) {
  if (code.size() > maxCodeBytes) {
    throw FormulaError(code, {}, fmt::format("it is over the limit of {} bytes", maxCodeBytes));
  }
  return Preprocessor(code).run();
}

}  // namespace spindrift::formula
