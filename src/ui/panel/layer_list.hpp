#pragma once

#include "ui/core/workspace.hpp"
#include "ui/widgets/drawing.hpp"

namespace spindrift::ui {

/// The column to the left of the stage, with the layers, the overlays and the backdrop.
class LayerList {
 public:
  explicit LayerList(Workspace& workspace) : workspace_(workspace) {}

  /// `scene` is the document's working copy.
  void draw(const Box& box, Scene& scene);

 private:
  void listLayers(Scene& scene);
  /// A show has no layers, and lists the scenes that can be added to it.
  void listScenes();
  void listOverlays(Scene& scene);
  void backdropRow(const Scene& scene);
  void addLayerMenu();

  Workspace& workspace_;
  std::map<std::string, Texture> scenePictures_;
  std::vector<Texture> pictures_;  ///< Of the ready layers, once their menu has been opened.
  std::uint64_t revealed_ = 0;     ///< The identity of the last layer that was scrolled into view.
  std::size_t revealedOverlay_ = 0;
};

}  // namespace spindrift::ui
