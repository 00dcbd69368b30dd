#pragma once

#include <span>
#include <string>

#include "ui/player/texture.hpp"

namespace spindrift::ui {

/// A scene, as something to click.
struct Tile {
  std::string target;  ///< A scene's name or a path.
  std::string label;
  std::string help;
  Texture picture;
};

Tile builtinTile(std::string_view name, const Scene& scene);

/// As many to a row as fit, with that of `current` lit. Returns the target that was clicked.
std::optional<std::string> tileGrid(std::span<const Tile> tiles, std::string_view current = {});

}  // namespace spindrift::ui
