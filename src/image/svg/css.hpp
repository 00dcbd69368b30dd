#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

// As much of CSS's syntax as is needed to resolve variables. librsvg does the rest.
namespace spindrift::css {

struct Declaration {
  std::string name;
  std::string value;
  bool important = false;
};

/// A style rule, or an at-rule such as `@font-face`.
struct Rule {
  std::string selectors;
  std::string body;
};

struct Selector {
  std::string xpath;
  int specificity = 0;
};

/// The place of the first of `stops` outside brackets and quotes, or else the text's size.
std::size_t findOutside(std::string_view text, std::string_view stops);

/// Splits at `separator` outside brackets and quotes, and trims the parts.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Names are put in lower case, except those of variables.
std::vector<Declaration> declarationsIn(std::string_view body);

std::string textOf(const std::vector<Declaration>& declarations);

/// Rules inside `@layer`, or inside an `@media` that holds on a light screen, are unwrapped.
std::vector<Rule> rulesIn(std::string_view sheet);

/// Returns nothing for a kind of selector that is not supported.
std::optional<Selector> parseSelector(std::string_view text);

/// Replaces each call, such as "var(", by replace(first argument, the others if there are any).
template <class Replace>
std::string withCallsReplaced(std::string_view text, std::string_view call, Replace replace) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(call)) != std::string_view::npos;) {
    result += text.substr(0, at);
    text.remove_prefix(at + call.size());
    const std::string_view inside = text.substr(0, findOutside(text, ")"));
    const std::size_t comma = findOutside(inside, ",");
    result += replace(
        trimmed(inside.substr(0, comma)),
        comma < inside.size() ? std::optional(trimmed(inside.substr(comma + 1))) : std::nullopt);
    text.remove_prefix(std::min(inside.size() + 1, text.size()));
  }
  return result += text;
}

}  // namespace spindrift::css
