#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace spindrift {

/// The scenes that the window and `bench` open when none is named.
constexpr std::string_view defaultSceneName = "galaxy";
constexpr std::string_view benchmarkSceneName = "stress";
/// The scenes in which an image file, a sound file and a video file open.
constexpr std::string_view imageSceneName = "dissolve";
constexpr std::string_view songSceneName = "pulse";
constexpr std::string_view videoSceneName = "snowfall";
constexpr std::string_view modelSceneName = "statue";

/// The names of the files in scenes/: the default first, then in alphabetical order.
const std::vector<std::string_view>& builtinSceneNames();
/// Those that are made for music, from the calmest to the liveliest.
constexpr std::array<std::string_view, 12> musicSceneNames{
    "fireflies", "chladni", "ribbons", "plumes",  "terrain", "swarm",
    "geysers",   "helix",   "globe",   "mandala", "tunnel",  "pulse"};

/// The gallery's sections, in display order.
enum class GalleryCategory { showpiece, music, classic, stress };
GalleryCategory categoryOf(std::string_view name);
/// The built-in scenes' names, sorted by category.
std::vector<std::string_view> galleryOrder();

/// For an unknown name, these throw an InputError that suggests the closest one.
void requireBuiltin(std::string_view name);
Scene builtinScene(std::string_view name);

/// The names of the templates in scenes/starters, with the blank one first.
std::vector<std::string_view> starterNames();
Scene starterScene(std::string_view name);

/// A built-in scene or a starter without its images and models, which take time to decode.
Scene builtinOutline(std::string_view name);
inline std::string descriptionOf(std::string_view name) { return builtinOutline(name).description; }

/// The thumbnail of a built-in scene or a starter, as made by scripts/pictures.
Image pictureOf(std::string_view name);

}  // namespace spindrift
