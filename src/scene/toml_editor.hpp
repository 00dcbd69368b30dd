#pragma once

#include "scene/toml_source.hpp"

namespace spindrift {

/// Changes values in TOML text, and preserves its other formatting and comments. An edit that would
/// make the text invalid throws an InputError.
class TomlEditor {
 public:
  explicit TomlEditor(std::string text);

  [[nodiscard]] const std::string& text() const { return source_.text(); }

  /// `was` is the current value as valueText() writes it. Parts that equal `value` are not touched.
  void set(const TomlPath& path, const std::string& was, const std::string& value);

  /// The key must be there.
  void remove(const TomlPath& path);

  struct Item {
    std::optional<std::size_t> old;  ///< The item's current index. Empty for a new item.
    std::string firstLine;           ///< The first line to write for a new item.
  };
  /// Reorders, adds and removes the tables of an array so that it holds `items`.
  void rearrange(const TomlPath& list, const std::vector<Item>& items);

 private:
  struct Change {
    const TomlSource& before;
    const TomlSource& after;
  };
  struct Splice {
    TextSpan span;
    std::string text;
  };

  void patch(const TomlPath& path, const Change& change, const TomlPath& part);
  bool patchTable(const TomlPath& path, const Change& change, const TomlPath& part);
  bool patchList(const TomlPath& path, const Change& change, const TomlPath& part);
  bool patchLines(const TomlPath& path, const Change& change, const TomlPath& part);
  void add(const TomlPath& path, const std::string& value);
  void replace(TextSpan span, const std::string& text);
  void apply(std::vector<Splice> splices);
  /// A splice that inserts `lines` at `offset`, after a line break if one is needed.
  [[nodiscard]] Splice linesAt(std::size_t offset, const std::string& lines) const;

  TomlSource source_;
  bool windowsLines_;
};

}  // namespace spindrift
