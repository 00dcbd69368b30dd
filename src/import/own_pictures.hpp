#pragma once

#include <span>
#include <variant>

#include "scene/scene.hpp"

namespace spindrift {

/// An image, or words.
using OwnPicture = std::variant<Asset, std::string>;

/// Puts these in place of the scene's images and texts in the order that those come, and starts
/// over if it has more. In a scene with none, the largest layer emits from the first.
void putPictures(Scene& scene, std::span<const OwnPicture> pictures);

/// Gives one of the scene's emitters another image, and with it all that shared its old one.
void replaceImage(Scene& scene, Emitter& emitter, const Asset& image);

/// Stops a camera that turns round and round, under which a picture would not stay upright.
void stopCameraSpin(Scene& scene);

}  // namespace spindrift
