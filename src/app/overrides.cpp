#include "app/overrides.hpp"

#include "app/commands.hpp"
#include "app/console.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "import/own_models.hpp"
#include "import/own_pictures.hpp"
#include "import/visibility.hpp"
#include "scene/artwork.hpp"
#include "scene/audio.hpp"
#include "scene/backdrop.hpp"
#include "scene/count.hpp"
#include "scene/files.hpp"
#include "scene/fonts.hpp"
#include "scene/reader.hpp"
#include "scene/show.hpp"
#include "sim/schedule.hpp"
#include "sim/validation.hpp"

namespace spindrift {

namespace {

void putOwnPictures(Scene& scene, const Options& options) {
  const AssetLoader load = assetsIn({});
  std::vector<OwnPicture> pictures;
  for (const auto& given : options.pictures) {
    const auto* file = std::get_if<std::filesystem::path>(&given);
    pictures.push_back(file != nullptr ? OwnPicture(load(file->string()))
                                       : OwnPicture(std::get<std::string>(given)));
  }
  putPictures(scene, pictures);
  for (const Lettering& lettering : letteringsOf(scene)) {
    if (options.font && lettering.used) {
      lettering.type.font = *options.font;
    }
  }
  makePathsAbsolute(scene);
}

/// Returns the warnings that the overrides give rise to.
std::vector<std::string> overrideScene(const OpenedScene& opened, Scene& scene,
                                       const Options& options, const Progress& progress) {
  const Track background = scene.background;
  if (options.song) {
    setSong(scene, *options.song, progress);
  }
  if (options.backdrop) {
    setBackdrop(scene, assetsIn({})(*options.backdrop));
  }
  putOwnPictures(scene, options);
  putModels(scene, vectorOf<Asset>(options.models, assetsIn({}, progress)));
  for (const std::string& setting : options.settings) {
    applySetting(scene, setting);
  }
  scene.seed = options.seed.value_or(scene.seed);
  scene.loop = options.loop.value_or(scene.loop);
  if (options.count) {
    scene = withCount(std::move(scene), *options.count);
  }
  if (options.keyOut) {
    keyOutImages(scene, *options.keyOut);
  }
  const bool ownImage = !options.pictures.empty() || (!opened.native && isImageFile(opened.file));
  const std::string lightened =
      ownImage && scene.background == background ? makeImagesVisible(scene) : "";
  fitToItsLoop(scene);
  const bool hasBackground =
      !options.output.transparent && options.output.print.style != PrintStyle::ink;
  return {lightened, hasBackground ? washOutWarningFor(scene) : ""};
}

}  // namespace

void overrideShow(Scene& show, const Options& options, const Progress& progress) {
  if (options.song) {
    setSong(show, *options.song, progress);
  }
  for (const std::string& setting : options.settings) {
    const std::string_view key = trimmed(setting);
    if (key.starts_with("layer.") || key.starts_with("control.")) {
      throw InputError("--set {}: a show has no layers or controls; set this in its scene", key);
    }
    if (isKeyOfShow(key)) {
      applySetting(show, setting);
    }
  }
  if (options.advance) {
    std::tie(show.show.advance, show.show.every) = *options.advance;
  }
  for (std::size_t place = 1; place < show.cues.size() && options.fadeSeconds; ++place) {
    show.cues[place].fade = *options.fadeSeconds;
  }
  for (const std::string& error : {songError(show), isShow(show) ? showError(show) : ""}) {
    if (!error.empty()) {
      throw InputError("{}", error);
    }
  }
}

OpenedScene openWithOverrides(const Options& options, const Progress& progress) {
  OpenedScene opened = openScene(options.scene, options.yAxis, progress);
  Scene& scene = opened.scene;
  Scene asWritten = scene;
  std::vector<std::string> warnings;
  if (!isShow(scene)) {
    warnings = overrideScene(opened, scene, options, progress);
  } else if (options.command == windowCommand || options.command == renderCommand ||
             options.command == convertCommand) {
    overrideShow(scene, options, progress);
  } else {
    throw InputError("{}: it is a show, and this command takes one of its scenes", options.scene);
  }
  if (scene != asWritten) {
    opened.asWritten = std::move(asWritten);
  }
  append(opened.inputs, filesOf(scene));
  for (const std::string& error : {sceneError(scene), loopError(scene), songError(scene)}) {
    if (!error.empty()) {
      throw InputError("{}: {}", options.scene, error);
    }
  }
  // A stored scene still opens in the window, where its font can be changed.
  if (options.font || options.command == renderCommand) {
    requireDrawableFonts(scene);
  }
  append(opened.warnings, warningsFor(scene));
  append(opened.warnings, warnings);
  std::erase(opened.warnings, "");
  for (const std::string& warning : opened.warnings) {
    printMessage(fmt::format("warning: {}: {}", options.scene, warning));
  }
  return opened;
}

View viewFor(const Scene& scene, const Options& options) {
  return {options.output.size.value_or(outputSizeOf(scene)), options.output.fit};
}

}  // namespace spindrift
