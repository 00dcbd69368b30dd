#pragma once

#include <map>
#include <span>

#include "scene/builtin.hpp"
#include "ui/core/task.hpp"
#include "ui/player/texture.hpp"

namespace spindrift::ui {

/// A scene's clickable thumbnail.
struct Tile {
  std::string target;  ///< A scene's name or a path.
  std::string label;
  std::string help;
  Texture picture;
  bool isUnread = false;  ///< A built-in scene's picture and help are read when it comes into view.
};

inline Tile builtinTile(std::string_view name) {
  return {std::string(name), std::string(name), {}, {}, true};
}

/// Highlights the tile whose target is `current`. Returns the target that was clicked, if any.
/// The target of one that is being dragged goes to `dragged`.
std::optional<std::string> tileGrid(std::span<Tile> tiles, std::string_view current = {},
                                    std::string* dragged = nullptr);

/// Shows the built-in scenes and the user's recent files. A file's thumbnail is rendered once, and
/// is cached on disk until the file changes.
class Gallery {
 public:
  Gallery(const std::vector<std::filesystem::path>& files, TaskRunner& runner);

  /// Returns the name or path of the scene that was clicked, if any.
  std::optional<std::string> draw(std::string_view current, std::string* dragged);

 private:
  void makeNextThumbnail();

  std::map<GalleryCategory, std::vector<Tile>> builtins_;
  std::vector<Tile> recent_;
  TaskRunner& runner_;
  std::size_t nextThumbnail_ = 0;
  Task making_;
};

}  // namespace spindrift::ui
