#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "scene/value_reader.hpp"

namespace spindrift {

namespace {

constexpr int maxKeyDepth = 16;

std::string joined(const std::string& path, std::string_view key) {
  return path.empty() ? std::string(key) : fmt::format("{}.{}", path, key);
}

std::string describe(const toml::node& node) {
  if (const toml::array* list = node.as_array()) {
    return fmt::format("a list of {}", list->size());
  }
  if (node.is_table()) {
    return "a table";
  }
  if (const auto* text = node.as_string()) {
    return fmt::format("\"{:.60}\"", text->get());
  }
  if (const auto* number = node.as_floating_point()) {
    return fmt::format("{}", number->get());
  }
  std::ostringstream text;
  text << toml::node_view(node);
  return text.str();
}

/// toml++ limits nested brackets, but recurses once for each part of a dotted key.
void refuseDeepKeys(std::string_view text, std::string_view origin) {
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at += tomlTokenLength(text.substr(at))) {
    dots = text[at] == '\n' || text[at] == ',' ? 0 : dots + (text[at] == '.' ? 1 : 0);
    if (dots > maxKeyDepth) {
      throw InputError("{}:{}: keys nest deeper than the limit of {}", origin,
                       1 + std::count(text.begin(), text.begin() + at, '\n'), maxKeyDepth);
    }
  }
}

}  // namespace

std::size_t tomlTokenLength(std::string_view text) {
  const char first = text.front();
  if (first != '"' && first != '\'') {
    return first == '#' ? std::min(text.find('\n'), text.size()) : 1;
  }
  const std::string_view quotes = text.substr(0, text.starts_with(std::string(3, first)) ? 3 : 1);
  std::size_t at = quotes.size();
  while (at < text.size() && !text.substr(at).starts_with(quotes)) {
    at += first == '"' && text[at] == '\\' ? 2 : 1;
  }
  // A multi-line string may end with extra quotes just before its closing three.
  return std::min(quotes.size() == 3 ? text.find_first_not_of(first, at) : at + 1, text.size());
}

toml::table parseToml(std::string_view text, std::string_view origin) {
  refuseDeepKeys(text, origin);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError("{}:{}: {} (a scene is TOML, in UTF-8)", origin, error.source().begin.line,
                     error.description());
  }
}

void Node::refuse(const std::string& why) const {
  if (origin_.empty()) {
    throw InputError("--set {}: {}", path_, why);
  }
  throw InputError("{}:{}: {}: {}", origin_, node_->source().begin.line, path_, why);
}

void Node::expected(const std::string& what) const {
  refuse(fmt::format("expected {}, but found {}", what, describe(*node_)));
}

std::optional<Node> Node::find(std::string_view key) const {
  const toml::node* child = node_->is_table() ? node_->as_table()->get(key) : nullptr;
  return child != nullptr ? std::optional(Node(*child, origin_, joined(path_, key))) : std::nullopt;
}

Node Node::require(std::string_view key) const {
  std::optional<Node> child = find(key);
  if (!child) {
    refuse(fmt::format("the key '{}' is missing", key));
  }
  return *child;
}

Node Node::renamed(std::string_view name) const { return {*node_, origin_, joined(path_, name)}; }

std::vector<Node> Node::items(std::size_t least, std::size_t most) const {
  const toml::array* list = node_->as_array();
  if (list == nullptr || list->size() < least || list->size() > most) {
    expected(least == most ? fmt::format("a list of {}", least)
                           : fmt::format("a list of {} to {}", least, most));
  }
  return vectorOf<Node>(*list, [&](const toml::node& item) { return Node(item, origin_, path_); });
}

void Node::allowOnly(const std::vector<std::string_view>& keys) const {
  if (!node_->is_table()) {
    expected("a table");
  }
  for (const auto& [key, value] : *node_->as_table()) {
    if (std::ranges::find(keys, key.str()) == keys.end()) {
      require(key.str()).refuse("unknown key; " + suggest(key.str(), keys));
    }
  }
}

int Node::choice(std::span<const std::string_view> names) const {
  const std::string word = lowerCase(node_->value_or(std::string_view()));
  const auto found = std::ranges::find(names, word);
  if (found == names.end()) {
    refuse(fmt::format("cannot be {}; {}", describe(*node_), suggest(word, names)));
  }
  return static_cast<int>(found - names.begin());
}

}  // namespace spindrift
