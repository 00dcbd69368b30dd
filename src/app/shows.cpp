#include "app/shows.hpp"

#include "app/console.hpp"
#include "app/overrides.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "import/auto_cut.hpp"
#include "import/shows.hpp"
#include "scene/audio.hpp"
#include "scene/reader.hpp"
#include "scene/show.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

/// Lists the scenes and effects in a folder, sorted by name.
std::vector<std::string> scenesIn(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const fs::path& file : fs::directory_iterator(folder, unreadable)) {
    const std::string extension = extensionOf(file);
    if ((extension == ".toml" || extension == ".pex" || extension == ".plist") &&
        !file.filename().string().starts_with('.')) {
      names.push_back(file.string());
    }
  }
  if (names.empty()) {
    throw InputError("{}: this folder holds no .toml, .pex or .plist file", folder.string());
  }
  std::ranges::sort(names, {}, lowerCase);
  return names;
}

}  // namespace

std::vector<std::string> takeSetList(Options& options) {
  std::vector<std::string> set;
  bool isSet = options.autoCut;
  const bool mayNameSong = options.scenes.size() > 1 || options.autoCut;
  for (const std::string& name : options.scenes) {
    if (std::error_code none; fs::is_directory(name, none) && namesSceneFile(name)) {
      append(set, scenesIn(name));
      isSet = true;
    } else if (mayNameSong && !options.song && !options.listen && isSongFile(name)) {
      options.song = name;
    } else {
      set.push_back(name);
    }
  }
  options.scene = set.empty() ? options.scene : set.front();
  return isSet || set.size() > 1 ? set : std::vector<std::string>();
}

OpenedScene showOf(const std::vector<std::string>& setList, const Options& options) {
  if (setList.size() > maxCues) {
    throw InputError("a show has at most {} cues", maxCues);
  }
  const auto sources = vectorOf<std::string>(setList, sourceNamed);
  Scene show{.cues = vectorOf<Cue>(sources, [](const std::string& source) {
               return Cue{source, Cue::waits, usualFadeSeconds};
             })};
  overrideShow(show, options, {});
  if (options.autoCut) {
    if (!show.audio.song) {
      throw InputError("--auto-cut: name a song too, or give --audio FILE");
    }
    show.cues = autoCut(show.audio, sources);
  }
  OpenedScene opened = newShow(show.cues, show.audio);
  overrideShow(opened.scene, options, {});
  opened.scene.cues.front().fade = 0;
  checkCues(opened);
  append(opened.warnings, songWarningsFor(opened.scene));
  return opened;
}

void dropSettings(Options& options, std::initializer_list<std::string_view> starts) {
  std::erase_if(options.settings, [&](const std::string& setting) {
    return std::ranges::any_of(starts,
                               [&](auto start) { return trimmed(setting).starts_with(start); });
  });
}

Options forOtherScenes(Options options, bool inShow) {
  options.song.reset();
  dropSettings(options, {"layer.", "audio.", "control.", "overlay.", "show."});
  if (!inShow) {
    options.pictures.clear();
    options.backdrop.reset();
    options.font.reset();
    options.keyOut.reset();
    options.loop.reset();
    options.yAxis.reset();
  }
  return options;
}

SceneOpener openerWith(const Options& options) {
  return [options](const std::string& name, const Progress& progress) {
    Options own = options;
    own.scene = name;
    return openWithOverrides(own, progress);
  };
}

OpenedScene openSceneOrShow(Options options) {
  const std::vector<std::string> setList = takeSetList(options);
  if (setList.empty() && !options.autoCut) {
    return openWithOverrides(options);
  }
  OpenedScene show = showOf(setList, options);
  for (const std::string& warning : show.warnings) {
    printMessage("warning: " + warning);
  }
  return show;
}

}  // namespace spindrift
