#pragma once

#include "ui/core/workspace.hpp"

// Adding, copying and removing layers, forces, obstacles and overlays. Each is one step to undo.
// Those without an argument work on whatever has the selection's focus, which may also be
// keyframes. A layer is copied, cut and duplicated together with its sub-emitters.
namespace spindrift::ui {

/// Adds layers that belong together, and selects the first. They start at the playhead, but while
/// the scene plays, those that emit for ever keep their own start. A scene that could not loop with
/// them stops looping.
void addLayers(Workspace& workspace, std::vector<Layer> layers);

/// Adds overlays in front of the others, and selects the first.
void addOverlays(Document& document, std::vector<Overlay> overlays);
/// An overlay of a size that suits the stage. Without an image, it is a text.
Overlay newOverlay(const Scene& scene, const Asset& image = {});

void duplicateSelected(Workspace& workspace);
void removeSelected(Workspace& workspace);
/// Moves the selected item to this place in its list.
void moveSelectedTo(Workspace& workspace, std::size_t place);

/// Puts the selection on the desktop's clipboard as TOML. Without one, it takes the selected layer.
void copySelected(Workspace& workspace);
void cutSelected(Workspace& workspace);
void paste(Workspace& workspace);

}  // namespace spindrift::ui
