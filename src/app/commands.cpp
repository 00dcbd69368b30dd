#include "app/commands.hpp"

#include "app/console.hpp"
#include "app/engine.hpp"
#include "app/report.hpp"
#include "app/shows.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "import/own_models.hpp"
#include "import/own_pictures.hpp"
#include "import/shows.hpp"
#include "import/visibility.hpp"
#include "scene/artwork.hpp"
#include "scene/audio.hpp"
#include "scene/backdrop.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/files.hpp"
#include "scene/fonts.hpp"
#include "scene/reader.hpp"
#include "scene/reference.hpp"
#include "scene/show.hpp"
#include "scene/writer.hpp"
#include "sim/memory.hpp"
#include "sim/schedule.hpp"
#include "sound/sections.hpp"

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

bool changesScenes(const Options& options) {
  return options.count || options.seed || options.loop || options.backdrop || options.font ||
         options.keyOut || options.yAxis || !options.pictures.empty() || !options.models.empty() ||
         !std::ranges::all_of(options.settings, isKeyOfShow);
}

/// The files that the flags put into a scene.
std::vector<std::filesystem::path> filesNamedBy(const Options& options) {
  std::vector<std::filesystem::path> files(options.models.begin(), options.models.end());
  for (const auto& picture : options.pictures) {
    if (const auto* file = std::get_if<std::filesystem::path>(&picture)) {
      files.push_back(*file);
    }
  }
  for (const std::optional<std::string>& name : {options.backdrop, options.font}) {
    name ? files.push_back(*name) : void();
  }
  return files;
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

int renderCommand(const Options& options) {
  const OpenedScene opened = openSceneOrShow(options);
  const Scene scene = withAdvanceAsTimes(opened.scene);
  ExportRequest request = options.output;
  request.openCue = ui::cueOpenerOf(openerWith(forOtherScenes(options, true)));
  request.inputs = opened.inputs;
  append(request.inputs, filesNamedBy(options));
  Engine engine(options);
  ignoreWriteSignals();
  keepFreedMemory();
  std::optional<ProgressLine> progress;
  std::optional<Exporter> exporter;
  engine.start(scene, drawnViewOf(scene, request), [&](Backend& backend) {
    progress.emplace("rendering");
    exporter.emplace(backend, scene, request, std::bind_front(&Engine::recover, &engine));
  });
  do {
    for (const std::string& notice : exporter->takeNotices()) {
      printMessage(notice);
    }
    progress->update(exporter->progress());
  } while (exporter->advance());
  std::ranges::for_each(exporter->takeNotices(), printMessage);
  return 0;
}

int convertCommand(const Options& options) {
  std::filesystem::path output = options.output.output;
  if (extensionOf(output) != ".toml" && !options.pack) {
    throw InputError("{}: convert writes scene files, whose names end in .toml", output.string());
  }
  ignoreWriteSignals();
  OpenedScene opened = openSceneOrShow(options);
  if (isShow(opened.scene) && changesScenes(options)) {
    throw InputError(
        "a show only names its scenes, so it cannot store changes to them; convert each scene with "
        "those flags");
  }
  if (extensionOf(output) != ".toml") {
    output /= opened.title + ".toml";
  }
  // A scene file may be edited in place, which is a save.
  std::error_code absent;
  const bool inPlace =
      opened.native &&
      std::filesystem::equivalent(std::filesystem::weakly_canonical(output), opened.file, absent);
  if (!inPlace) {
    requireReplaceable(output, opened.inputs);
  }
  const SaveOptions how{inPlace || options.pack ? opened.text : "", options.pack, !inPlace};
  std::ranges::for_each(saveWithScenes(opened.scene, output, how).notices, printMessage);
  return 0;
}

int analyzeCommand(const Options& options) {
  const Song song(options.scene, options.live ? BeatTracking::live : BeatTracking::offline);
  for (const std::string& warning : song.warnings()) {
    printMessage("warning: " + warning);
  }
  const std::vector<double> onsets = song.onsets();
  const std::vector<SongSection> sections = sectionsOf(song);
  if (options.json) {
    const auto rounded = [](double number) { return std::round(number * 1e3) / 1e3; };
    const auto jsonOf = [&](const SongSection& section) {
      return Json{{"start", rounded(section.start)},
                  {"end", rounded(section.end)},
                  {"energy", rounded(section.energy)}};
    };
    fmt::print("{}\n", Json{{"seconds", rounded(song.seconds())},
                            {"tempo", std::round(song.tempo() * 100) / 100},
                            {"beats", song.beats()},
                            {"onsets", onsets},
                            {"sections", vectorOf<Json>(sections, jsonOf)}}
                           .dump());
  } else {
    fmt::print("{:.2f} s, {} onsets, {}\n", song.seconds(), onsets.size(),
               song.tempo() > 0
                   ? fmt::format("{} beats at {:.1f} a minute", song.beats().size(), song.tempo())
                   : "no beat");
    for (const auto& [start, end, energy] : sections) {
      fmt::print("section from {:.2f} to {:.2f} s, energy {:.2f}\n", start, end, energy);
    }
  }
  return 0;
}

int referenceCommand(const Options& /*options*/) {
  fmt::print("{}", referencePage());
  return 0;
}

int scenesCommand(const Options& /*options*/) {
  for (const std::string_view name : builtinSceneNames()) {
    fmt::print("{:<17} {}\n", name, descriptionOf(name));
  }
  return 0;
}

}  // namespace spindrift
