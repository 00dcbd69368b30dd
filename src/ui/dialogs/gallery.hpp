#pragma once

#include <map>

#include "scene/builtin.hpp"
#include "ui/dialogs/sketch.hpp"
#include "ui/dialogs/tiles.hpp"

namespace spindrift::ui {

/// The built-in scenes and the user's own, as pictures. Those of the user's are made once, and
/// kept on disk until the scene changes.
class Gallery {
 public:
  explicit Gallery(const std::vector<std::filesystem::path>& files);

  /// Returns the name or path of the scene that was clicked, if any.
  std::optional<std::string> draw(std::string_view current);

 private:
  void sketchNext();

  std::map<GalleryCategory, std::vector<Tile>> shelves_;
  std::vector<Tile> own_;
  std::size_t sketched_ = 0;
  std::optional<SketchJob> job_;
};

}  // namespace spindrift::ui
