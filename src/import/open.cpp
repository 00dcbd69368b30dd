#include "import/open.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "image/decode.hpp"
#include "image/svg/svg.hpp"
#include "import/effect_import.hpp"
#include "import/own_models.hpp"
#include "import/shows.hpp"
#include "scene/audio.hpp"
#include "scene/backdrop.hpp"
#include "scene/builtin.hpp"
#include "scene/controls.hpp"
#include "scene/depth.hpp"
#include "scene/fields.hpp"
#include "scene/files.hpp"
#include "scene/fonts.hpp"
#include "scene/formulas.hpp"
#include "scene/reader.hpp"
#include "sim/plan.hpp"
#include "sim/sub_emitter_slots.hpp"
#include "sound/song.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

Scene sceneForImage(const fs::path& path) {
  Scene scene = builtinScene(imageSceneName);
  replaceEmitterImages(scene, assetsIn(path.parent_path())(path.filename().string()));
  return scene;
}

std::vector<std::string> svgWarningsOf(const Asset& asset) {
  return asset.image && asset.image->svg ? svgWarningsFor(*asset.image->svg)
                                         : std::vector<std::string>();
}

std::vector<std::string> artworkWarningsFor(const Scene& scene) {
  std::vector<std::string> warnings;
  const auto warn = [&](const std::string& owner, const std::vector<std::string>& reasons) {
    for (const std::string& why : reasons) {
      warnings.push_back(fmt::format("{}: {}", owner, why));
    }
  };
  warn("backdrop", svgWarningsOf(scene.backdrop.file));
  for (const Overlay& overlay : scene.overlays) {
    warn(fmt::format("overlay '{}'", overlay.name), svgWarningsOf(overlay.artwork.image));
  }
  for (const Layer& layer : scene.layers) {
    const std::string owner = fmt::format("layer '{}'", layer.name);
    for (const Obstacle& obstacle : layer.obstacles) {
      if (obstacle.kind == kernel::hitImage && !obstacle.artwork.image.image) {
        warn(owner,
             {fmt::format("the obstacle '{}' has no image, so nothing hits it", obstacle.name)});
      }
    }
    if (layer.surface.show && !isLiquid(layer)) {
      warn(owner, {"surface.show takes a layer whose first field is a liquid"});
    }
    if (layer.emitter.shape == kernel::emitImage && layer.emitter.density == Density::motion &&
        !emitsVideo(layer.emitter)) {
      warn(owner, {"a still image has no motion, so it emits by its alpha"});
    }
  }
  return warnings;
}

[[noreturn]] void refuseAs(const fs::path& path, const MediaType& type) {
  throw InputError(
      "{}: it holds {} ({}), which is no scene, no effect, no song, no video, no model, and no "
      "image in {}",
      path.string(), type.description, type.mime, imageFormats);
}

enum class Content { scene, effect, image, song, video, model, unknownText };

/// The extension decides only when the content does not, so that a damaged file gets the error
/// message of the right reader.
Content contentOf(const fs::path& path) {
  constexpr std::size_t enough = 64 << 10;
  const std::string extension = extensionOf(path);
  const bool namedImage = std::ranges::count(imageExtensions, extension) > 0;
  const bool namedEffect = extension == ".pex" || extension == ".plist" || extension == ".json";
  const bool namedSong = std::ranges::count(songExtensions, extension) > 0;
  if (std::error_code none; !fs::is_regular_file(path, none)) {
    return namedImage ? Content::image : namedEffect ? Content::effect : Content::scene;
  }
  const std::string start = readStartOf(path, enough);
  const MediaType type = mediaTypeOf(start);
  if (isImage(type)) {
    return Content::image;
  }
  if (isModelFile(path)) {
    return Content::model;
  }
  if (type.mime.starts_with("audio/") || (namedSong && !type.isText && !start.empty())) {
    return Content::song;
  }
  if (isVideoFile(path)) {
    return Content::video;
  }
  if (start.starts_with("bplist") || isJsonObject(start) || type.xmlRoot == "plist" ||
      type.xmlRoot == "particleemitterconfig") {
    return Content::effect;
  }
  const bool plainText = type.xmlRoot.empty() && (type.isText || start.size() < 2);
  if ((plainText && extension == ".toml") ||
      (type.xmlRoot.empty() && start.find("[[layer]]") < start.find('\0'))) {
    return Content::scene;
  }
  if (namedImage || (namedEffect && (plainText || type.isText))) {
    return namedImage ? Content::image : Content::effect;
  }
  if (!plainText || (start.empty() && !extension.empty())) {
    refuseAs(path, type);
  }
  return Content::unknownText;
}

bool holds(const fs::path& path, Content content) {
  try {
    return contentOf(path) == content;
  } catch (const InputError&) {
    return false;
  }
}

void openEffect(const fs::path& path, std::optional<YAxis> yAxis, OpenedScene& opened) {
  const EffectFile file(readFile(path, maxEffectFileBytes), path);
  opened.scene = importEffect(file, yAxis, opened.warnings);
  opened.yAxis = yAxis.value_or(yAxisOf(file));
  frameEffect(opened.scene);
  if (const std::optional<fs::path> texture = textureFileOf(file)) {
    opened.inputs.push_back(*texture);
  }
}

void openSceneFile(const fs::path& path, Content content, OpenedScene& opened,
                   const Progress& progress) {
  try {
    opened.text = readFile(path, maxSceneFileBytes);
    opened.scene = parseSceneFile(opened.text, path, progress);
    opened.native = true;
  } catch (const InputError&) {
    if (content == Content::unknownText) {
      refuseAs(path, mediaTypeOf(readStartOf(path, maxSceneFileBytes)));
    }
    throw;
  }
}

}  // namespace

OpenedScene openPlainly(const std::string& name, const Progress& progress) {
  OpenedScene opened = openScene(name, {}, progress);
  std::ranges::copy(warningsFor(opened.scene), std::back_inserter(opened.warnings));
  return opened;
}

bool isImageFile(const fs::path& path) { return holds(path, Content::image); }

bool isSongFile(const fs::path& path) { return holds(path, Content::song); }

bool opensAsModel(const fs::path& path) { return holds(path, Content::model); }

bool opensAsVideo(const fs::path& path) { return holds(path, Content::video); }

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
  std::vector<std::string> warnings = fieldWarningsFor(scene);
  append(warnings, depthWarningsFor(scene));
  append(warnings, songWarningsFor(scene));
  append(warnings, controlWarningsFor(scene));
  append(warnings, fontWarningsFor(scene));
  append(warnings, artworkWarningsFor(scene));
  if (!isShow(scene) && scene.layers.empty() && scene.overlays.empty() &&
      !scene.backdrop.file.image) {
    warnings.emplace_back("the scene has no [[layer]], so it shows only its background");
  }
  std::set<const Image*> checked;
  for (const Layer& layer : scene.layers) {
    const Emitter& emitter = layer.emitter;
    const auto warn = [&](std::string_view why) {
      warnings.push_back(fmt::format("layer '{}': {}", layer.name, why));
    };
    append(warnings, formulaWarningsFor(scene, layer));
    append(warnings, childWarningsFor(scene, layer));
    if (emitter.shape == kernel::emitImage && !emitter.image.image) {
      warn("the emitter has no image, so nothing shows");
    }
    if ((emitter.shape == kernel::emitImage && emitter.image.image && !emitter.image.video &&
         isClear(*emitter.image.image)) ||
        (layer.shape == kernel::shapeImage && layer.texture.image &&
         isClear(*layer.texture.image))) {
      warn("its image is wholly transparent, so nothing shows");
    }
    for (const Asset* asset : {&emitter.image, &layer.texture}) {
      if (checked.insert(asset->image.get()).second) {
        std::ranges::for_each(svgWarningsOf(*asset), warn);
      }
    }
    if (layer.release.solid && (layer.release.order != kernel::releaseNone || assembles(layer)) &&
        !holdsSolid(layer)) {
      warn("release.solid takes an image or text that is emitted once and held, in 2D");
    }
    if (isTriggered(emitter) && !isChild(layer) && layer.rebirth == Rebirth::never) {
      warn("it is never reborn, so it bursts only until its count is spent");
    }
    if (layer.shape == kernel::shapeImage && !layer.texture.image) {
      warn("the sprite has no texture, so it is a soft dot");
    }
  }
  return warnings;
}

OpenedScene openScene(const std::string& nameOrPath, std::optional<YAxis> yAxis,
                      const Progress& progress) {
  const fs::path path = nameOrPath;
  const std::vector<std::string_view>& builtins = builtinSceneNames();
  std::error_code unreadable;
  if (std::ranges::find(builtins, nameOrPath) != builtins.end() ||
      (!path.has_extension() && !path.has_parent_path() && !fs::exists(path, unreadable))) {
    if (isUntitled(nameOrPath)) {
      throw InputError("an untitled scene that was never saved");
    }
    return {builtinScene(nameOrPath), nameOrPath};
  }
  OpenedScene opened{{}, path.stem().string(), fs::absolute(path)};
  switch (const Content content = contentOf(path)) {
    case Content::image: opened.scene = sceneForImage(path); break;
    case Content::song:
      opened.scene = builtinScene(songSceneName);
      setSong(opened.scene, path, progress);
      break;
    case Content::video:
      opened.scene = builtinScene(videoSceneName);
      setBackdrop(opened.scene, assetsIn({})(path.string()));
      break;
    case Content::model:
      opened.scene = builtinScene(modelSceneName);
      putModels(opened.scene, std::array{assetsIn({}, progress)(path.string())});
      break;
    case Content::effect: openEffect(path, yAxis, opened); break;
    default: openSceneFile(path, content, opened, progress);
  }
  append(opened.inputs, filesOf(opened.scene));
  opened.inputs.push_back(opened.file);
  checkCues(opened);
  return opened;
}

}  // namespace spindrift
