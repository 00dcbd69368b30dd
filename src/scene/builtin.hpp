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

/// The names of the files in scenes/: the default first, then by alphabet.
std::vector<std::string_view> builtinSceneNames();

/// An unknown name is an InputError that offers the nearest.
Scene builtinScene(std::string_view name);

}  // namespace spindrift
