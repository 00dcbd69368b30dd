#include "image/svg/css.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace spindrift::css {

namespace {

std::string withoutComments(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; (at = text.find("/*")) != std::string_view::npos;) {
    result += text.substr(0, at);
    text.remove_prefix(std::min(text.find("*/", at + 2), text.size() - 2) + 2);
  }
  return result += text;
}

bool holdsOnScreen(std::string_view atRule) {
  static const std::set<std::string> queries{"@mediaall", "@mediascreen", "@mediaonlyscreen",
                                             "@media(prefers-color-scheme:light)"};
  std::string query = lowerCase(atRule);
  std::erase(query, ' ');
  return query.starts_with("@layer") || queries.contains(query);
}

void appendRules(std::string_view sheet, int depth, std::vector<Rule>& rules) {
  constexpr int deepest = 8;
  for (std::size_t open = 0; (open = findOutside(sheet, "{;")) < sheet.size();) {
    const std::string_view head = trimmed(sheet.substr(0, open));
    const bool hasBody = sheet[open] == '{';
    sheet.remove_prefix(open + 1);
    const std::string_view body = sheet.substr(0, hasBody ? findOutside(sheet, "}") : 0);
    sheet.remove_prefix(hasBody ? std::min(body.size() + 1, sheet.size()) : 0);
    if (holdsOnScreen(head) && depth < deepest) {
      appendRules(body, depth + 1, rules);
    } else {
      rules.push_back({std::string(head), std::string(body)});
    }
  }
}

/// Removes an identifier from the front of `text`, and returns it.
std::string_view takeName(std::string_view& text) {
  const auto isInName = [](unsigned char letter) {
    return letter >= 128 || letter == '-' || letter == '_' || (letter >= '0' && letter <= '9') ||
           ((letter | 32) >= 'a' && (letter | 32) <= 'z');
  };
  const std::string_view name(text.begin(), std::ranges::find_if_not(text, isInName));
  text.remove_prefix(name.size());
  return name;
}

/// Takes what follows a `[`, as in `a]` or `a="b"]`. Returns an XPath test, or nothing.
std::string takeAttributeTest(std::string_view& text) {
  const std::string_view name = takeName(text);
  std::string value(text.substr(0, text.find(']')));
  text.remove_prefix(std::min(value.size() + 1, text.size()));
  std::erase_if(value, [](char letter) { return letter == '"' || letter == '\''; });
  return value.empty()            ? fmt::format("@*[name()='{}']", name)
         : value.starts_with('=') ? fmt::format("@*[name()='{}']='{}'", name, value.substr(1))
                                  : "";
}

/// Takes one simple selector, such as `.logo`. Returns an XPath test, or nothing.
std::string takeTest(std::string_view& text, int& specificity) {
  static const std::map<std::string_view, std::string> pseudoClasses{
      {"root", "not(parent::*)"},
      {"host", "not(parent::*)"},
      {"first-child", "not(preceding-sibling::*[1])"},
      {"last-child", "not(following-sibling::*[1])"}};
  if (const std::string_view type = takeName(text); !type.empty()) {
    specificity += 1;
    return fmt::format("local-name()='{}'", type);
  }
  const char kind = text.front();
  text.remove_prefix(1);
  specificity += kind == '#' ? 1 << 16 : kind == '*' ? 0 : 1 << 8;
  switch (kind) {
    case '*': return "true()";
    case '#': return fmt::format("@id='{}'", takeName(text));
    case '.': return fmt::format("contains(concat(' ',@class,' '),' {} ')", takeName(text));
    case '[': return takeAttributeTest(text);
    case ':': {
      const auto found = pseudoClasses.find(takeName(text));
      return found != pseudoClasses.end() ? found->second : "";
    }
    default: return "";
  }
}

}  // namespace

std::size_t findOutside(std::string_view text, std::string_view stops) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (depth <= 0 && stops.find(letter) != std::string_view::npos) {
      return at;
    }
    if (letter == '"' || letter == '\'') {
      at = std::min(text.find(letter, at + 1), text.size());
    }
    depth += letter == '(' || letter == '[' || letter == '{' ? 1 : 0;
    depth -= letter == ')' || letter == ']' || letter == '}' ? 1 : 0;
  }
  return text.size();
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = findOutside(text, {&separator, 1});
    parts.push_back(trimmed(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::vector<Declaration> declarationsIn(std::string_view body) {
  const std::string plain = withoutComments(body);
  std::vector<Declaration> declarations;
  for (const std::string_view part : split(plain, ';')) {
    if (const std::size_t colon = part.find(':'); colon != std::string_view::npos) {
      const std::string_view name = trimmed(part.substr(0, colon));
      const std::string_view value = part.substr(colon + 1);
      const std::size_t mark = findOutside(value, "!");
      declarations.push_back({name.starts_with("--") ? std::string(name) : lowerCase(name),
                              std::string(trimmed(value.substr(0, mark))), mark < value.size()});
    }
  }
  return declarations;
}

std::string textOf(const std::vector<Declaration>& declarations) {
  std::string text;
  for (const auto& [name, value, important] : declarations) {
    text += fmt::format("{}:{}{};", name, value, important ? " !important" : "");
  }
  return text;
}

std::vector<Rule> rulesIn(std::string_view sheet) {
  std::vector<Rule> rules;
  appendRules(withoutComments(sheet), 0, rules);
  return rules;
}

std::optional<Selector> parseSelector(std::string_view text) {
  constexpr std::size_t longest = 250;
  if (text.empty() || text.size() > longest) {
    return std::nullopt;
  }
  Selector selector{"/descendant::*"};
  while (!text.empty()) {
    const std::string_view gap = text.substr(0, text.find_first_not_of(" \t\r\n>+"));
    text.remove_prefix(gap.size());
    if (!gap.empty()) {
      selector.xpath += trimmed(gap) == ">"   ? "/*"
                        : trimmed(gap) == "+" ? "/following-sibling::*[1]"
                                              : "/descendant::*";
    }
    const std::string test = text.empty() ? "" : takeTest(text, selector.specificity);
    if (test.empty()) {
      return std::nullopt;
    }
    selector.xpath += fmt::format("[{}]", test);
  }
  return selector;
}

}  // namespace spindrift::css
