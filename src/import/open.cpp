#include "import/open.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "image/decode.hpp"
#include "image/lettering.hpp"
#include "import/effect_import.hpp"
#include "scene/builtin.hpp"
#include "scene/reader.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

Scene sceneForImage(const fs::path& path) {
  Scene scene = builtinScene(imageSceneName);
  replaceEmitterImages(scene, assetsIn(path.parent_path())(path.filename().string()));
  return scene;
}

}  // namespace

bool isImageFile(const fs::path& path) {
  return std::count(imageExtensions.begin(), imageExtensions.end(), extensionOf(path)) > 0;
}

bool replaceEmitterImages(Scene& scene, const Asset& image) {
  bool replaced = false;
  for (Layer& layer : scene.layers) {
    if (layer.emitter.shape == kernel::emitImage) {
      layer.emitter.image = image;
      replaced = true;
    }
  }
  return replaced;
}

std::vector<std::string> warningsFor(const Scene& scene) {
  std::vector<std::string> warnings;
  if (scene.layers.empty()) {
    warnings.emplace_back("the scene has no [[layer]], so it shows only its background");
  }
  for (const Layer& layer : scene.layers) {
    const Emitter& emitter = layer.emitter;
    if (const std::string glyph =
            emitter.shape == kernel::emitText ? missingGlyph(emitter.text) : "";
        !glyph.empty()) {
      warnings.push_back(
          fmt::format("layer '{}': the font has no '{}'; an image emitter can show any script",
                      layer.name, glyph));
    }
    if (emitter.shape == kernel::emitImage && !emitter.image.image) {
      warnings.push_back(
          fmt::format("layer '{}': the emitter has no image, so nothing shows", layer.name));
    }
    if (layer.shape == kernel::shapeImage && !layer.texture.image) {
      warnings.push_back(
          fmt::format("layer '{}': the sprite has no texture, so it is a soft dot", layer.name));
    }
  }
  return warnings;
}

OpenedScene openScene(const std::string& nameOrPath, std::optional<YAxis> yAxis) {
  const fs::path path = nameOrPath;
  const std::vector<std::string_view> builtins = builtinSceneNames();
  std::error_code unreadable;
  if (std::find(builtins.begin(), builtins.end(), nameOrPath) != builtins.end() ||
      (!path.has_extension() && !path.has_parent_path() && !fs::exists(path, unreadable))) {
    return {builtinScene(nameOrPath), nameOrPath};
  }
  OpenedScene opened{{}, path.stem().string(), fs::absolute(path)};
  if (isImageFile(path)) {
    opened.scene = sceneForImage(path);
  } else if (extensionOf(path) == ".pex" || extensionOf(path) == ".plist") {
    const EffectFile file(readFile(path, maxEffectFileBytes), path);
    opened.scene = importEffect(file, yAxis, opened.warnings);
    frameEffect(opened.scene);
  } else {
    opened.scene = readScene(path);
    opened.native = true;
  }
  return opened;
}

}  // namespace spindrift
