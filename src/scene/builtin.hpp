#pragma once

#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace spindrift {

/// What the window and `bench` open when no scene is named.
constexpr std::string_view defaultSceneName = "galaxy";
constexpr std::string_view benchmarkSceneName = "stress";
/// What an image opens in.
constexpr std::string_view imageSceneName = "dissolve";
constexpr std::string_view songSceneName = "pulse";

/// The names of the files in scenes/: the default first, then by alphabet.
std::vector<std::string_view> builtinSceneNames();

/// The parts of the gallery, in its order.
enum class GalleryCategory { showpiece, classic, stress };
GalleryCategory categoryOf(std::string_view name);
/// The same names, category by category.
std::vector<std::string_view> galleryOrder();

/// An unknown name is an InputError that offers the nearest.
Scene builtinScene(std::string_view name);

/// The small scenes in scenes/starters that new work begins from, the blank one first.
std::vector<std::string_view> starterNames();
Scene starterScene(std::string_view name);

/// The picture of a built-in scene or a starter, which scripts/pictures makes.
Image pictureOf(std::string_view name);

}  // namespace spindrift
