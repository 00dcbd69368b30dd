#pragma once

#include <toml++/toml.h>

#include "scene/parameters.hpp"
#include "scene/reader.hpp"

// Reads parameter values from TOML nodes. This header is internal to the scene library.
namespace spindrift {

/// A TOML node with its file name and dotted path, for error messages.
class Node {
 public:
  /// `origin` is the file's name, or empty for text from the command line.
  Node(const toml::node& node, std::string_view origin, std::string path)
      : node_(&node), origin_(origin), path_(std::move(path)) {}

  const toml::node* operator->() const { return node_; }

  [[noreturn]] void refuse(const std::string& why) const;
  [[noreturn]] void expected(const std::string& what) const;

  [[nodiscard]] std::optional<Node> find(std::string_view key) const;
  [[nodiscard]] Node require(std::string_view key) const;
  [[nodiscard]] Node renamed(std::string_view name) const;
  [[nodiscard]] std::vector<Node> items(std::size_t least, std::size_t most) const;

  /// Throws unless the node is a table whose keys are all in `keys`.
  void allowOnly(const std::vector<std::string_view>& keys) const;

  /// The index of this node's text in `names`.
  [[nodiscard]] int choice(std::span<const std::string_view> names) const;

 private:
  const toml::node* node_;
  std::string_view origin_;
  std::string path_;
};

/// Throws an InputError with the file and line if the syntax is invalid.
toml::table parseToml(std::string_view text, std::string_view origin);

/// The length of the comment or string that starts `text`, or else 1.
std::size_t tomlTokenLength(std::string_view text);

void readProperty(const Node& node, const Property& property, const AssetLoader& loadAsset);
/// Refuses any key of the table that is neither a property's nor one of `otherKeys`.
void readProperties(const Node& table, const std::vector<Property>& properties,
                    std::vector<std::string_view> otherKeys, const AssetLoader& loadAsset);

}  // namespace spindrift
