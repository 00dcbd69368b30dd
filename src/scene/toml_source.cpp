#include "scene/toml_source.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace spindrift {

namespace {

std::vector<const toml::node*> childrenOf(const toml::node& node) {
  std::vector<const toml::node*> children;
  if (const toml::table* table = node.as_table()) {
    for (const auto& [key, child] : *table) {
      children.push_back(&child);
    }
  } else if (const toml::array* list = node.as_array()) {
    for (const toml::node& child : *list) {
      children.push_back(&child);
    }
  }
  return children;
}

}  // namespace

TomlPath operator/(TomlPath path, TomlPath::value_type step) {
  path.push_back(std::move(step));
  return path;
}

TomlSource::TomlSource(std::string text)
    : text_(std::move(text)),
      root_(parseToml(text_, "scene")),
      lines_{text_.starts_with("\xef\xbb\xbf") ? 3U : 0U} {
  for (std::size_t at = 0; (at = text_.find('\n', at)) != std::string::npos;) {
    lines_.push_back(++at);
  }
}

const toml::node* TomlSource::find(const TomlPath& path) const {
  toml::node_view<const toml::node> node(root_);
  for (const auto& step : path) {
    node = std::visit([&](const auto& keyOrIndex) { return node[keyOrIndex]; }, step);
  }
  return node.node();
}

bool TomlSource::isValue(const toml::node& node) {
  if (const toml::array* list = node.as_array()) {
    return list->empty() || isValue(list->front());
  }
  return !node.is_table() || node.as_table()->is_inline();
}

/// toml++ gives an implicit table, such as `a` in [a.b], the same position as its child.
bool TomlSource::hasHeader(const toml::node& node) const {
  const std::vector<const toml::node*> children = childrenOf(node);
  return &node != &root_ && node.is_table() && !isValue(node) && text_[offsetOf(node)] == '[' &&
         std::ranges::none_of(children, [&](const toml::node* child) {
           return child->source().begin == node.source().begin;
         });
}

/// toml++ counts columns in characters.
std::size_t TomlSource::offsetOf(const toml::node& node) const {
  const toml::source_position place = node.source().begin;
  std::size_t at = lines_.at(place.line - 1);
  for (std::size_t column = 1; column < place.column; ++column) {
    while (++at < text_.size() && (text_[at] & 0xc0) == 0x80) {
    }
  }
  return std::min(at, text_.size());
}

TextSpan TomlSource::spanOf(const toml::node& node) const {
  const std::size_t begin = offsetOf(node);
  const std::string_view text = text_;
  if (!node.is_table() && !node.is_array() && !node.is_string()) {
    return {begin, std::min(text.find_first_of(" \t\r\n,]}#", begin), text.size())};
  }
  std::size_t at = begin;
  for (int depth = 0; at < text.size() && (at == begin || depth > 0);
       at += tomlTokenLength(text.substr(at))) {
    depth += text[at] == '[' || text[at] == '{' ? 1 : text[at] == ']' || text[at] == '}' ? -1 : 0;
  }
  return {begin, at};
}

std::string TomlSource::textOf(const toml::node& node) const {
  const TextSpan span = spanOf(node);
  return text_.substr(span.begin, span.end - span.begin);
}

std::size_t TomlSource::lineStart(std::size_t offset) const {
  return *std::prev(std::upper_bound(lines_.begin() + 1, lines_.end(), offset));
}

std::string TomlSource::indentAt(std::size_t offset) const {
  const std::size_t start = lineStart(offset);
  return text_.substr(start, text_.find_first_not_of(" \t", start) - start);
}

std::size_t TomlSource::lineEnd(std::size_t offset) const {
  return std::min(text_.find('\n', offset), text_.size() - 1) + 1;
}

std::vector<const toml::node*> TomlSource::partsOf(const toml::node& node, bool deep) const {
  std::vector<const toml::node*> parts;
  if (isValue(node) || (deep && hasHeader(node))) {
    parts.push_back(&node);
  }
  for (const toml::node* child :
       isValue(node) ? std::vector<const toml::node*>() : childrenOf(node)) {
    if (deep || !hasHeader(*child)) {
      append(parts, partsOf(*child, deep));
    }
  }
  return parts;
}

/// A section includes the comments above its header, unless they are at the top of the file.
std::size_t TomlSource::sectionStart(const toml::node& table) const {
  const std::size_t header = lineStart(offsetOf(table));
  std::size_t start = header;
  while (start > lines_.front() &&
         trimmed(std::string_view(text_).substr(lineStart(start - 1), start - lineStart(start - 1)))
             .starts_with('#')) {
    start = lineStart(start - 1);
  }
  return start > lines_.front() ? start : header;
}

std::vector<TextSpan> TomlSource::sectionsIn(const toml::node& node) const {
  std::set<std::size_t> starts{text_.size()};
  for (const toml::node* part : partsOf(root_, true)) {
    if (!isValue(*part)) {
      starts.insert(sectionStart(*part));
    }
  }
  std::vector<TextSpan> sections;
  for (const toml::node* part : partsOf(node, true)) {
    if (!isValue(*part)) {
      sections.push_back({sectionStart(*part), *starts.upper_bound(sectionStart(*part))});
    }
  }
  std::ranges::sort(sections);
  return sections;
}

}  // namespace spindrift
