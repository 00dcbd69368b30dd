#pragma once

#include <variant>

#include "scene/value_reader.hpp"

// Maps TOML nodes to their positions in the text. This header is internal to the scene library.
namespace spindrift {

/// A sequence of table keys and array indices.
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

  /// Whether the node is written in one piece after an equals sign, not as headers or dotted keys.
  static bool isValue(const toml::node& node);
  [[nodiscard]] bool hasHeader(const toml::node& node) const;

  /// The span of a value, or of a table's header.
  [[nodiscard]] TextSpan spanOf(const toml::node& node) const;
  [[nodiscard]] std::string textOf(const toml::node& node) const;
  [[nodiscard]] std::size_t lineStart(std::size_t offset) const;
  [[nodiscard]] std::string indentAt(std::size_t offset) const;
  /// The offset just past the line break.
  [[nodiscard]] std::size_t lineEnd(std::size_t offset) const;

  /// The values and the tables with headers at or below a node. Unless `deep` is set, this returns
  /// only the values that are written under the node's own header.
  [[nodiscard]] std::vector<const toml::node*> partsOf(const toml::node& node, bool deep) const;
  /// One span for each header at or below a node, from the comments above it to the next section.
  [[nodiscard]] std::vector<TextSpan> sectionsIn(const toml::node& node) const;

 private:
  [[nodiscard]] std::size_t offsetOf(const toml::node& node) const;
  [[nodiscard]] std::size_t sectionStart(const toml::node& table) const;

  std::string text_;
  toml::table root_;
  std::vector<std::size_t> lines_;
};

}  // namespace spindrift
