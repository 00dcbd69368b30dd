#pragma once

#include "ui/core/workspace.hpp"

// Gives the current scene the images, videos and fonts that the user chooses or drops. Images and
// videos are read in the background.
namespace spindrift::ui {

/// Asks for the file of the key at this path, such as layer.logo.emitter.image.
void chooseFileFor(Workspace& workspace, const std::string& key);
void chooseImageOverlay(Workspace& workspace);

/// A video becomes the backdrop. So does an image while the backdrop is selected. In a scene with a
/// backdrop or an overlay, and no image emitter, a photo becomes the backdrop and an image with
/// transparent parts an overlay. Returns false for any other file.
bool useAsBackdropOrOverlay(Workspace& workspace, const std::filesystem::path& file);

/// In a scene that emits from models, a model takes the place of the selected layer's, or else of
/// the first. Returns whether it was used.
bool useAsModel(Workspace& workspace, const std::filesystem::path& file);

void removeBackdrop(Workspace& workspace);

}  // namespace spindrift::ui
