#include "scene/builtin.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/resources.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "scene/reader.hpp"

namespace spindrift {

namespace {

constexpr std::string_view folder = "scenes/";
constexpr std::string_view startersFolder = "scenes/starters/";
constexpr std::string_view extension = ".toml";

Asset builtinAsset(const std::string& name) {
  if (name.ends_with(".glb")) {
    const std::string_view bytes = resource(std::string(folder) + name);
    return {{},
            std::make_shared<const Image>(),
            {},
            std::make_shared<const ModelFile>(decodeModel(bytes), bytes)};
  }
  return {{}, std::make_shared<const Image>(decodeImage(resource(std::string(folder) + name)))};
}

/// The scenes directly inside `parent`: `first`, then the rest in alphabetical order.
std::vector<std::string_view> namesIn(std::string_view parent, std::string_view first) {
  std::vector<std::string_view> names;
  for (const Resource& file : resources()) {
    if (file.name.starts_with(parent) && file.name.ends_with(extension) &&
        file.name.find('/', parent.size()) == std::string_view::npos) {
      names.push_back(
          file.name.substr(parent.size(), file.name.size() - parent.size() - extension.size()));
    }
  }
  std::ranges::sort(names, {},
                    [&](std::string_view name) { return std::pair(name != first, name); });
  return names;
}

Scene sceneIn(std::string_view parent, std::string_view name,
              const AssetLoader& loadAsset = builtinAsset) {
  const std::string file = fmt::format("{}{}{}", parent, name, extension);
  return parseScene(resource(file), file, loadAsset);
}

}  // namespace

const std::vector<std::string_view>& builtinSceneNames() {
  static const std::vector<std::string_view> names = namesIn(folder, defaultSceneName);
  return names;
}

GalleryCategory categoryOf(std::string_view name) {
  return std::ranges::count(musicSceneNames, name) > 0 ? GalleryCategory::music
         : name.starts_with("classic")                 ? GalleryCategory::classic
         : name.starts_with(benchmarkSceneName)        ? GalleryCategory::stress
                                                       : GalleryCategory::showpiece;
}

std::vector<std::string_view> galleryOrder() {
  std::vector<std::string_view> names = builtinSceneNames();
  std::ranges::stable_sort(names, {}, categoryOf);
  return names;
}

void requireBuiltin(std::string_view name) {
  const std::vector<std::string_view>& names = builtinSceneNames();
  if (std::ranges::find(names, name) == names.end()) {
    throw InputError("{}: no such file or built-in scene; {}", name, suggest(name, names));
  }
}

Scene builtinScene(std::string_view name) {
  requireBuiltin(name);
  return sceneIn(folder, name);
}

std::vector<std::string_view> starterNames() { return namesIn(startersFolder, "blank"); }

Scene starterScene(std::string_view name) { return sceneIn(startersFolder, name); }

Scene builtinOutline(std::string_view name) {
  const bool isStarter = std::ranges::count(starterNames(), name) > 0;
  if (!isStarter) {
    requireBuiltin(name);
  }
  return sceneIn(isStarter ? startersFolder : folder, name,
                 [](const std::string&) { return Asset(); });
}

Image pictureOf(std::string_view name) {
  return decodeImage(resource(fmt::format("{}pictures/{}.jpg", folder, name)));
}

}  // namespace spindrift
