#include <algorithm>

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

/// A folder stands for its scenes and effects, by name.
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

/// The set list that the command line gives. A song among its scenes is taken for --audio.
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

/// Opens the first scene that can be, and returns its place.
std::size_t openFirstOf(Options& options, WindowOptions& window) {
  std::vector<std::string> skipped;
  for (const std::string& name : window.set.scenes) {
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

}  // namespace

int windowCommand(const Options& given) {
  Options options = given;
  const ExportRequest& request = options.output;
  WindowOptions window{{},
                       [&] { return openWithOverrides(options); },
                       options.backend,
                       options.cpu,
                       options.show,
                       request.size,
                       request.fit,
                       request.pointer,
                       request.shot.rate,
                       request.shot.at.value_or(0)};
  window.listen = options.listen;
  window.osc = options.osc;
  window.set = options.set;
  window.set.scenes = takeSet(options);
  if (window.set.scenes.empty()) {
    window.opened = openWithOverrides(options);
  } else {
    window.firstInSet = openFirstOf(options, window);
  }
  // The song plays on from scene to scene, and a layer is one scene's own.
  Options held = options;
  held.song.reset();
  std::erase_if(held.settings, [](const std::string& setting) {
    return trimmed(setting).starts_with("layer.") || trimmed(setting).starts_with("audio.");
  });
  window.set.open = [held](const std::string& name) {
    Options own = held;
    own.scene = name;
    return openWithOverrides(own);
  };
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
