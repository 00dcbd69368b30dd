#include "formula/macros.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace spindrift::formula {

void Macros::define(std::span<const Token> line) {
  const Token& name = line.front();
  const auto textAt = [&](std::size_t i) { return i < line.size() ? line[i].text : ""; };
  Macro macro;
  macro.takesArguments =
      textAt(1) == "(" && line[1].span.start == name.span.start + name.span.length;
  std::size_t next = macro.takesArguments ? 2 : 1;
  for (bool more = macro.takesArguments; more; ++next) {
    const bool isEmpty = next == 2 && textAt(next) == ")";
    if (!isEmpty && (!isIdentifier(textAt(next)) || !isAmong(textAt(next + 1), ", )") ||
                     !macro.parameters.emplace(textAt(next), next / 2 - 1).second)) {
      throw FormulaError(code_, line[std::min(next, line.size() - 1)].span,
                         "expected a list of different names, as in #define F(a, b)");
    }
    more = !isEmpty && textAt(++next) == ",";
  }
  append(macro.body, line.subspan(next));
  if (textAt(next) == "##" || line.back().text == "##") {
    throw FormulaError(code_, name.span, "## needs a word on each side");
  }
  // `#define N 7` names an int, but the numbers of `#define HALF 1 / 2` are bare.
  if (!macro.takesArguments && std::ranges::count(macro.body, "/", &Token::text) == 0) {
    for (Token& token : macro.body) {
      token.isInt = true;
    }
  }
  macros_[name.text] = std::move(macro);
}

Tokens Macros::expanded(std::span<const Token> tokens) {
  const auto itemOf = [](const Token& token) { return Item{token}; };
  return vectorOf<Token>(expanded(vectorOf<Item>(tokens, itemOf), 0), &Item::token);
}

/// As in C, an expansion goes back in front of the rest, so that it can take arguments from there.
Macros::Items Macros::expanded(Items pending, int depth) {
  std::ranges::reverse(pending);
  Items done;
  while (hasNext(pending)) {
    Item item = std::move(pending.back());
    pending.pop_back();
    const auto found = macros_.find(item.token.text);
    item.isFinal = item.isFinal || (found != macros_.end() && found->second.isExpanding);
    if (found == macros_.end() || item.isFinal ||
        (found->second.takesArguments && !(hasNext(pending) && pending.back().token.text == "("))) {
      done.push_back(std::move(item));
      continue;
    }
    if (depth > maxNesting) {
      throw FormulaError(code_, item.token.span,
                         fmt::format("it nests deeper than the limit of {}", maxNesting));
    }
    Macro& macro = found->second;
    const std::vector<Items> arguments = takeArguments(pending, macro, item.token);
    const Items body = substituted(macro, arguments, item.token.span, depth);
    macro.isExpanding = true;
    pending.push_back({.ends = &macro});
    pending.insert(pending.end(), body.rbegin(), body.rend());
  }
  return done;
}

/// Ends the expansions that have been read through. The next item is the last of `pending`.
bool Macros::hasNext(Items& pending) {
  for (; !pending.empty() && pending.back().ends != nullptr; pending.pop_back()) {
    pending.back().ends->isExpanding = false;
  }
  return !pending.empty();
}

/// Also extends the span of `use` to the closing parenthesis.
std::vector<Macros::Items> Macros::takeArguments(Items& pending, const Macro& macro,
                                                 Token& use) const {
  if (!macro.takesArguments) {
    return {};
  }
  std::vector<Items> arguments;
  for (int open = 0; arguments.empty() || open > 0; pending.pop_back()) {
    if (!hasNext(pending)) {
      throw FormulaError(code_, use.span,
                         fmt::format("expected ')' to end the values of {:.40}()", use.text));
    }
    const Token& token = pending.back().token;
    open += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
    if (open == 0) {
      use.span = joined(use.span, token.span);
    } else if (open == 1 && isAmong(token.text, "( ,")) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(std::move(pending.back()));
    }
  }
  const std::size_t wanted = macro.parameters.size();
  if (arguments.size() != wanted && (arguments.size() > 1 || !arguments[0].empty() || wanted > 0)) {
    throw FormulaError(code_, use.span,
                       fmt::format("{:.40}() takes {} value{}, and this has {}", use.text, wanted,
                                   wanted == 1 ? "" : "s", arguments.size()));
  }
  return arguments;
}

Macros::Items Macros::substituted(const Macro& macro, const std::vector<Items>& arguments, Span use,
                                  int depth) {
  const auto produce = [&](std::size_t bytes) {
    if ((producedBytes_ += bytes) > maxExpansionBytes) {
      throw FormulaError(
          code_, use,
          fmt::format("its macros expand to more than the limit of {} bytes", maxExpansionBytes));
    }
  };
  const auto isPaste = [&](std::size_t i) {
    return i < macro.body.size() && macro.body[i].text == "##";
  };
  std::map<std::size_t, Items> expansions;
  Items result;
  bool hasLeft = false;  // False after an empty argument, to which nothing can be pasted.
  for (std::size_t i = 0; i < macro.body.size(); i += isPaste(i + 1) ? 2 : 1) {
    const Token& token = macro.body[i];
    const bool isPasted = i > 0 && isPaste(i - 1);
    Items items{{{token.text, use, false, token.isInt}}};
    if (const auto found = macro.parameters.find(token.text); found != macro.parameters.end()) {
      const std::size_t which = found->second;
      const bool isRaw = isPasted || isPaste(i + 1);
      if (!isRaw && !expansions.contains(which)) {
        expansions[which] = expanded(arguments[which], depth + 1);
      }
      items = isRaw ? arguments[which] : expansions[which];
    }
    produce(items.empty() ? 1 : 0);
    hasLeft = hasLeft && isPasted;
    for (Item& item : items) {
      produce(item.token.text.size() + 1);
      if (hasLeft && &item == items.data()) {
        result.back() = {{std::move(result.back().token.text) + item.token.text, use}};
      } else {
        result.push_back(std::move(item));
      }
      hasLeft = true;
    }
  }
  return result;
}

}  // namespace spindrift::formula
