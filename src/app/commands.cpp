#include "app/commands.hpp"

#include "app/console.hpp"
#include "app/report.hpp"
#include "app/shows.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "base/resources.hpp"
#include "import/shows.hpp"
#include "scene/builtin.hpp"
#include "scene/reference.hpp"
#include "scene/show.hpp"
#include "scene/writer.hpp"
#include "sound/sections.hpp"

namespace spindrift {

namespace {

bool changesScenes(const Options& options) {
  return options.count || options.seed || options.loop || options.backdrop || options.font ||
         options.keyOut || options.yAxis || !options.pictures.empty() || !options.models.empty() ||
         !std::ranges::all_of(options.settings, isKeyOfShow);
}

}  // namespace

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

int completionCommand(const Options& options) {
  fmt::print("{}", resource("packaging/completions/" + options.shell));
  return 0;
}

int scenesCommand(const Options& /*options*/) {
  for (const std::string_view name : builtinSceneNames()) {
    fmt::print("{:<17} {}\n", name, descriptionOf(name));
  }
  return 0;
}

}  // namespace spindrift
