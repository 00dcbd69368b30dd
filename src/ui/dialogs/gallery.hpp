#pragma once

#include <map>

#include "scene/builtin.hpp"
#include "ui/core/task.hpp"
#include "ui/dialogs/tiles.hpp"

namespace spindrift::ui {

/// The built-in scenes and the user's own, as pictures. Those of the user's are made once, and
/// kept on disk until the scene changes.
class Gallery {
 public:
  Gallery(const std::vector<std::filesystem::path>& files, TaskRunner& runner);

  /// Returns the name or path of the scene that was clicked, if any.
  std::optional<std::string> draw(std::string_view current);

 private:
  void makeNextThumbnail();

  std::map<GalleryCategory, std::vector<Tile>> shelves_;
  std::vector<Tile> own_;
  TaskRunner& runner_;
  std::size_t nextThumbnail_ = 0;
  Task making_;
};

}  // namespace spindrift::ui
