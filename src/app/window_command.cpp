#include <algorithm>
#include <utility>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/engine.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "scene/builtin.hpp"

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

/// Returns the set list from the command line. A song among the scenes is treated as --audio.
std::vector<std::string> takeSet(Options& options) {
  const std::vector<std::string_view> builtins = builtinSceneNames();
  std::vector<std::string> set;
  bool isSet = false;
  for (const std::string& name : options.scenes) {
    if (std::error_code none;
        fs::is_directory(name, none) && std::ranges::count(builtins, name) == 0) {
      std::ranges::copy(scenesIn(name), std::back_inserter(set));
      isSet = true;
    } else if (options.scenes.size() > 1 && !options.song && !options.listen && isSongFile(name)) {
      options.song = name;
    } else {
      set.push_back(name);
    }
  }
  options.scene = set.empty() ? options.scene : set.front();
  return isSet || set.size() > 1 ? set : std::vector<std::string>();
}

/// Opens the first valid scene of the set list, and returns its index.
std::size_t openFirstOf(Options& options, WindowOptions& window) {
  std::vector<std::string> skipped;
  for (const std::string& name : window.setList) {
    try {
      options.scene = name;
      window.opened = openWithOverrides(options);
      std::ranges::copy(skipped, std::back_inserter(window.opened.warnings));
      return skipped.size();
    } catch (const InputError& error) {
      skipped.push_back(fmt::format("Skipped {}", error.what()));
      printMessage(skipped.back());
    }
  }
  throw InputError("no scene of the set list can be opened");
}

ui::SceneOpener openerWith(const Options& options) {
  return [options](const std::string& name, const Progress& progress) {
    Options own = options;
    own.scene = name;
    return openWithOverrides(own, progress);
  };
}

/// The options for scenes after the first. Layer, overlay and audio settings never carry over.
/// Pictures, the backdrop, the loop and import options carry over only within a set list.
Options forOtherScenes(Options options, bool isSet) {
  options.song.reset();
  std::erase_if(options.settings, [](const std::string& setting) {
    return trimmed(setting).starts_with("layer.") || trimmed(setting).starts_with("audio.") ||
           trimmed(setting).starts_with("control.") || trimmed(setting).starts_with("overlay.");
  });
  if (!isSet) {
    options.pictures.clear();
    options.backdrop.reset();
    options.font.reset();
    options.keyOut.reset();
    options.loop.reset();
    options.yAxis.reset();
  }
  return options;
}

}  // namespace

int windowCommand(const Options& given) {
  Options options = given;
  const ExportRequest& request = options.output;
  WindowOptions window{.backend = options.backend,
                       .cpu = options.cpu,
                       .show = options.show,
                       .size = request.size,
                       .fit = request.fit,
                       .pointer = request.pointer,
                       .frameLimit = request.shot.rate,
                       .startAt = request.shot.at.value_or(0),
                       .listen = options.listen,
                       .osc = options.osc,
                       .setList = takeSet(options),
                       .setTiming = options.set};
  if (window.setList.empty()) {
    window.opened = openWithOverrides(options);
  } else {
    window.firstInSet = openFirstOf(options, window);
  }
  // The song belongs to the set list, so it plays on when the first scene comes round again.
  if (OpenedScene& first = window.opened;
      !window.setList.empty() && options.song && first.asWritten) {
    window.setSong = std::exchange(first.scene.audio, first.asWritten->audio);
    options.song.reset();
  }
  window.reopen = openerWith(options);
  window.opener = openerWith(forOtherScenes(options, !window.setList.empty()));
  if (options.device || gl::countHardwareCards() > 1) {
    window.card = chosenCard(gl::listCards(), options.device);
  }
  const InterruptGuard guard;
  window.stop = &interruptFlag();
  runWindow(window);
  if (interruptFlag()) {
    throw Interrupted();
  }
  return 0;
}

}  // namespace spindrift
