#include "scene/toml_editor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace spindrift {

namespace {

std::string dottedKeyOf(std::span<const TomlPath::value_type> steps) {
  std::vector<std::string> keys;
  for (const auto& step : steps) {
    if (const std::string* key = std::get_if<std::string>(&step)) {
      keys.push_back(*key);
    }
  }
  return fmt::format("{}", fmt::join(keys, "."));
}

std::string commentsIn(std::string_view text) {
  std::string lines;
  for (; !text.empty(); text.remove_prefix(tomlTokenLength(text))) {
    if (text.front() == '#') {
      lines.append(text.substr(0, tomlTokenLength(text))).append("\n");
    }
  }
  return lines;
}

/// For each new item, the index of an old one with equal text, or else of the next unmatched one.
std::vector<std::optional<std::size_t>> matched(const std::vector<std::string>& before,
                                                const std::vector<std::string>& after) {
  std::multimap<std::string_view, std::size_t> unused;
  for (const std::string& item : before) {
    unused.emplace(item, unused.size());
  }
  std::vector<std::optional<std::size_t>> places(after.size());
  std::vector<bool> taken(before.size());
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (const auto same = unused.lower_bound(after[i]);
        same != unused.end() && same->first == after[i]) {
      taken[*(places[i] = same->second)] = true;
      unused.erase(same);
    }
  }
  for (std::size_t old = 0; std::optional<std::size_t> & place : places) {
    for (; old < taken.size() && taken[old]; ++old) {
    }
    place = place || old == taken.size() ? place : old++;
  }
  return places;
}

std::vector<std::string> itemsOf(const TomlSource& source, const TomlPath& list) {
  return vectorOf<std::string>(*source.find(list)->as_array(),
                               [&](const toml::node& item) { return source.textOf(item); });
}

std::string withWindowsLines(std::string_view text) {
  std::string lines;
  for (const char letter : text) {
    lines += letter == '\n' && !lines.ends_with('\r') ? "\r\n" : std::string(1, letter);
  }
  return lines;
}

}  // namespace

TomlEditor::TomlEditor(std::string text)
    : source_(std::move(text)), windowsLines_(source_.text().find("\r\n") != std::string::npos) {}

void TomlEditor::apply(std::vector<Splice> splices) {
  std::ranges::stable_sort(splices,
                           [](const Splice& a, const Splice& b) { return a.span < b.span; });
  std::string edited;
  std::size_t copied = 0;
  for (const auto& [span, words] : splices) {
    edited.append(text(), copied, std::max(span.begin, copied) - copied);
    edited += windowsLines_ ? withWindowsLines(words) : words;
    copied = std::max(span.end, copied);
  }
  source_ = TomlSource(edited.append(text(), copied));
}

TomlEditor::Splice TomlEditor::linesAt(std::size_t offset, const std::string& lines) const {
  return {{offset, offset}, (source_.lineStart(offset) == offset ? "" : "\n") + lines};
}

/// Comments inside the replaced span move to the lines above it.
void TomlEditor::replace(TextSpan span, const std::string& words) {
  const std::string comments =
      commentsIn(std::string_view(text()).substr(span.begin, span.end - span.begin));
  apply({linesAt(source_.lineStart(span.begin), comments), {span, words}});
}

void TomlEditor::set(const TomlPath& path, const std::string& was, const std::string& value) {
  if (source_.find(path) == nullptr) {
    return add(path, value);
  }
  patch(path, {TomlSource("value = " + was), TomlSource("value = " + value)}, {"value"});
}

void TomlEditor::patch(const TomlPath& path, const Change& change, const TomlPath& part) {
  const toml::node* old = change.before.find(part);
  const std::string value = change.after.textOf(*change.after.find(part));
  const toml::node* node = source_.find(path);
  if (old != nullptr && change.before.textOf(*old) == value) {
    return;
  }
  if (node == nullptr) {
    return add(path, value);
  }
  if (old != nullptr && (patchTable(path, change, part) || patchList(path, change, part))) {
    return;
  }
  if (TomlSource::isValue(*node)) {
    return replace(source_.spanOf(*node), value);
  }
  remove(path);
  add(path, value);
}

bool TomlEditor::patchTable(const TomlPath& path, const Change& change, const TomlPath& part) {
  const toml::table* table = source_.find(path)->as_table();
  const toml::table* wanted = change.after.find(part)->as_table();
  if (table == nullptr || wanted == nullptr || !change.before.find(part)->is_table()) {
    return false;
  }
  std::vector<std::string> unwanted;
  for (const auto& [key, value] : *table) {
    if (!wanted->contains(key)) {
      unwanted.emplace_back(key.str());
    }
  }
  if (!unwanted.empty() && table->is_inline()) {
    return false;
  }
  for (const auto& [key, value] : *wanted) {
    patch(path / std::string(key.str()), change, part / std::string(key.str()));
  }
  for (const std::string& key : unwanted) {
    remove(path / key);
  }
  return true;
}

bool TomlEditor::patchList(const TomlPath& path, const Change& change, const TomlPath& part) {
  constexpr std::size_t mostOneByOne = 16;
  const toml::array* list = source_.find(path)->as_array();
  const toml::array* old = change.before.find(part)->as_array();
  const toml::array* wanted = change.after.find(part)->as_array();
  if (list == nullptr || old == nullptr || wanted == nullptr || list->size() != old->size()) {
    return false;
  }
  if (patchLines(path, change, part)) {
    return true;
  }
  const auto same = [&](std::size_t was, std::size_t is) {
    return change.before.textOf((*old)[was]) == change.after.textOf((*wanted)[is]);
  };
  // Skip the common prefix and suffix, leaving at least one item of each list between them.
  const std::size_t shared = std::min(old->size(), wanted->size()) - 1;
  std::size_t first = 0;
  std::size_t last = 0;
  for (; first < shared && same(first, first); ++first) {
  }
  for (; first + last < shared && same(old->size() - 1 - last, wanted->size() - 1 - last); ++last) {
  }
  if (old->size() == wanted->size() && old->size() - first - last <= mostOneByOne) {
    for (std::size_t i = first; i < old->size() - last; ++i) {
      patch(path / i, change, part / i);
    }
    return true;
  }
  if (!TomlSource::isValue(*list)) {
    return false;
  }
  std::vector<std::string> items;
  for (std::size_t i = first; i < wanted->size() - last; ++i) {
    items.push_back(change.after.textOf((*wanted)[i]));
  }
  const bool inLines =
      items.size() > mostOneByOne || source_.textOf(*list).find('\n') != std::string::npos;
  replace(
      {source_.spanOf((*list)[first]).begin, source_.spanOf((*list)[list->size() - 1 - last]).end},
      fmt::format("{}", fmt::join(items, inLines ? ",\n  " : ", ")));
  return true;
}

/// Handles an array with each item on its own lines. An item's comments move with it.
bool TomlEditor::patchLines(const TomlPath& path, const Change& change, const TomlPath& part) {
  struct Lines {
    std::string before;
    std::string item;
    std::string after;  ///< The rest of the line after the item's comma.
  };
  const toml::array& list = *source_.find(path)->as_array();
  const std::size_t start = source_.lineEnd(source_.spanOf(list).begin);
  std::size_t end = start;
  std::vector<Lines> lines;
  for (const toml::node& item : list) {
    const TextSpan span = source_.spanOf(item);
    std::string after = text().substr(span.end, source_.lineEnd(span.end) - span.end);
    after.erase(0, trimmed(after).starts_with(',') ? after.find(',') + 1 : 0);
    if (!TomlSource::isValue(item) || span.begin < end ||
        !(trimmed(after).empty() || trimmed(after).starts_with('#'))) {
      return false;
    }
    lines.push_back({text().substr(end, span.begin - end), source_.textOf(item), after});
    end = source_.lineEnd(span.end);
  }
  const std::vector<std::string> before = itemsOf(change.before, part);
  const std::vector<std::string> after = itemsOf(change.after, part);
  const std::string indent = source_.indentAt(source_.spanOf(list.front()).begin);
  bool moves = before.size() != after.size();
  std::string whole;
  for (std::size_t i = 0; const std::optional<std::size_t> old : matched(before, after)) {
    const Lines own = old ? lines[*old] : Lines{indent, "", "\n"};
    whole += fmt::format("{}{},{}", own.before,
                         old && before[*old] == after[i] ? own.item : after[i], own.after);
    moves = old != i++ || moves;
  }
  if (moves) {
    apply({{{start, end}, whole}});
  }
  return moves;
}

/// Adds a dotted key after its siblings, in the nearest table that has a header or braces.
void TomlEditor::add(const TomlPath& path, const std::string& value) {
  TomlPath owner = path;
  std::size_t end = 0;
  std::string indent;
  for (const toml::node* node = nullptr; !owner.empty();) {
    owner.pop_back();
    if (node = source_.find(owner); node == nullptr) {
      continue;
    }
    const std::string line =
        fmt::format("{} = {}", dottedKeyOf(std::span(path).subspan(owner.size())), value);
    if (TomlSource::isValue(*node)) {
      const std::size_t at = text().find_last_not_of(" \t", source_.spanOf(*node).end - 2) + 1;
      return apply({{{at, at}, (text()[at - 1] == '{' ? " " : ", ") + line}});
    }
    for (const toml::node* sibling :
         end == 0 ? source_.partsOf(*node, false) : std::vector<const toml::node*>()) {
      end = std::max(end, source_.lineEnd(source_.spanOf(*sibling).end));
      indent = source_.indentAt(source_.spanOf(*sibling).begin);
    }
    const std::string lines = (end > 0 ? indent : "") + line + "\n";
    if (source_.hasHeader(*node)) {
      return apply({linesAt(end > 0 ? end : source_.lineEnd(source_.spanOf(*node).end), lines)});
    }
    if (owner.empty()) {
      const std::vector<TextSpan> sections = source_.sectionsIn(*node);
      apply({linesAt(end > 0            ? end
                     : sections.empty() ? text().size()
                                        : sections.front().begin,
                     lines)});
    }
  }
}

/// Removes the value's lines, but keeps their comments.
void TomlEditor::remove(const TomlPath& path) {
  std::vector<Splice> splices;
  for (const toml::node* part : source_.partsOf(*source_.find(path), true)) {
    const TextSpan span = source_.spanOf(*part);
    const TextSpan lines{source_.lineStart(span.begin), source_.lineEnd(span.end)};
    splices.push_back(
        {lines, commentsIn(std::string_view(text()).substr(lines.begin, lines.end - lines.begin))});
  }
  apply(std::move(splices));
}

void TomlEditor::rearrange(const TomlPath& list, const std::vector<Item>& items) {
  const toml::node* node = source_.find(list);
  const toml::node& owner = *source_.find({list.begin(), list.end() - 1});
  std::vector<std::string> texts;
  if (TomlSource::isValue(node != nullptr ? *node : owner)) {
    for (const Item& item : items) {
      texts.push_back(item.old ? source_.textOf(*source_.find(list / *item.old))
                               : "{ " + item.firstLine + " }");
    }
    const std::string value = fmt::format("[{}]", fmt::join(texts, ", "));
    return node != nullptr ? replace(source_.spanOf(*node), value) : add(list, value);
  }
  std::string whole;
  for (const Item& item : items) {
    whole += whole.empty() || whole.ends_with('\n') ? "" : "\n";
    if (!item.old) {
      whole += fmt::format("{}[[{}]]\n{}\n", whole.ends_with("\n\n") ? "" : "\n", dottedKeyOf(list),
                           item.firstLine);
      continue;
    }
    for (const TextSpan section : source_.sectionsIn(*source_.find(list / *item.old))) {
      whole.append(text(), section.begin, section.end - section.begin);
    }
  }
  whole += whole.empty() || whole.ends_with('\n') ? "" : "\n";
  const std::vector<TextSpan> sections = source_.sectionsIn(node != nullptr ? *node : owner);
  std::vector<Splice> splices{linesAt(node != nullptr    ? sections.front().begin
                                      : list.size() == 1 ? text().size()
                                                         : sections.back().end,
                                      whole)};
  for (const TextSpan section : node != nullptr ? sections : std::vector<TextSpan>()) {
    splices.push_back({section, ""});
  }
  apply(std::move(splices));
}

}  // namespace spindrift
