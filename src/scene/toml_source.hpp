#pragma once

#include <variant>

#include "scene/value_reader.hpp"

// Internal to the scene library: where the parts of a TOML document stand in its text.
namespace spindrift {

/// Keys of tables, and places in lists.
using TomlPath = std::vector<std::variant<std::string, std::size_t>>;

TomlPath operator/(TomlPath path, TomlPath::value_type step);

struct TextSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
  auto operator<=>(const TextSpan&) const = default;  // NOLINT(modernize-use-nullptr)
};

class TomlSource {
 public:
  explicit TomlSource(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const toml::node* find(const TomlPath& path) const;

  /// Whether it is written in one piece after an equals sign, and not as headers or dotted keys.
  static bool isValue(const toml::node& node);
  [[nodiscard]] bool hasHeader(const toml::node& node) const;

  /// That of a value, or of a table's header.
  [[nodiscard]] TextSpan spanOf(const toml::node& node) const;
  [[nodiscard]] std::string textOf(const toml::node& node) const;
  [[nodiscard]] std::size_t lineStart(std::size_t offset) const;
  [[nodiscard]] std::string indentAt(std::size_t offset) const;
  /// Just past the line's break.
  [[nodiscard]] std::size_t lineEnd(std::size_t offset) const;

  /// The values and headed tables below a node, itself included. Unless `deep`, only the values
  /// that stand under its own header.
  [[nodiscard]] std::vector<const toml::node*> partsOf(const toml::node& node, bool deep) const;
  /// For each header at or below a node: the comments on top of it, and all up to the next.
  [[nodiscard]] std::vector<TextSpan> sectionsIn(const toml::node& node) const;

 private:
  [[nodiscard]] std::size_t offsetOf(const toml::node& node) const;
  [[nodiscard]] std::size_t sectionStart(const toml::node& table) const;

  std::string text_;
  toml::table root_;
  std::vector<std::size_t> lines_;
};

}  // namespace spindrift
