#pragma once

#include "scene/toml_source.hpp"

namespace spindrift {

/// Changes values in a TOML text, and leaves the rest as it was typed. An edit that would break the
/// text is an InputError.
class TomlEditor {
 public:
  explicit TomlEditor(std::string text);

  [[nodiscard]] const std::string& text() const { return source_.text(); }

  /// `was` is the present value as our writer spells it. Parts that it shares with `value` stay.
  void set(const TomlPath& path, const std::string& was, const std::string& value);

  struct Item {
    std::optional<std::size_t> old;  ///< Its present place, unless it is new.
    std::string firstLine;           ///< Of a new one.
  };
  /// Makes a list of tables hold these.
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
  void remove(const TomlPath& path);
  void replace(TextSpan span, const std::string& text);
  void apply(std::vector<Splice> splices);
  /// Text that starts a line at `offset`.
  [[nodiscard]] Splice linesAt(std::size_t offset, const std::string& lines) const;

  TomlSource source_;
  bool windowsLines_;
};

}  // namespace spindrift
