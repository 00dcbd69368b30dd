#pragma once

#include <span>
#include <variant>

#include "scene/scene.hpp"

namespace spindrift {

/// An image or a text that the user supplies.
using OwnPicture = std::variant<Asset, std::string>;

/// Replaces the images and texts of the scene's emitters, overlays and obstacles in that order,
/// cycling through `pictures` if the scene has more. In a scene with none, the largest layer emits
/// from the first picture.
void putPictures(Scene& scene, std::span<const OwnPicture> pictures);

/// Keys the colour out of the images of all emitters, obstacles and overlays.
void keyOutImages(Scene& scene, KeyColor color);

void putInOverlay(const OwnPicture& picture, Overlay& overlay);

/// Replaces an emitter's image, along with that of every emitter that had the same image.
void replaceImage(Scene& scene, Emitter& emitter, const Asset& image);

/// Removes a camera roll that spins continuously, so that a picture stays upright.
void stopCameraSpin(Scene& scene);

}  // namespace spindrift
