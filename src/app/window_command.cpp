#include <algorithm>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/engine.hpp"
#include "app/overrides.hpp"
#include "app/shows.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "import/shows.hpp"

namespace spindrift {

namespace {

/// Makes the show of a set list, and opens the first of its scenes that can be opened. That scene
/// alone takes the settings of layers, controls and overlays. Returns the options for that scene.
Options openSet(const std::vector<std::string>& setList, Options options, WindowOptions& window) {
  Options ofShow = options;
  dropSettings(ofShow, {"layer.", "control.", "overlay."});
  dropSettings(options.song ? options : ofShow, {"audio."});
  window.set = showOf(setList, ofShow);
  dropSettings(options, {"show."});
  options.song.reset();
  for (const std::string& name : setList) {
    try {
      options.scene = name;
      window.opened = openWithOverrides(options);
      requireCueable(window.opened);
      append(window.opened.warnings, window.set->warnings);
      return options;
    } catch (const InputError& error) {
      printMessage(fmt::format("Skipped {}", error.what()));
      ++window.firstInSet;
    }
  }
  throw InputError("no scene of the set list can be opened");
}

}  // namespace

int windowCommand(const Options& given) {
  Options options = given;
  const ExportRequest& request = options.output;
  WindowOptions window{.backend = options.backend,
                       .cpu = options.cpu,
                       .screen = options.screen,
                       .size = request.size,
                       .fit = request.fit,
                       .pointer = request.pointer,
                       .frameLimit = request.shot.rate,
                       .startAt = request.shot.at.value_or(0),
                       .listen = options.listen,
                       .osc = options.osc};
  const std::vector<std::string> setList = takeSetList(options);
  if (setList.empty() || options.autoCut) {
    window.opened = openSceneOrShow(given);
  } else {
    options = openSet(setList, options, window);
  }
  // These two flags also hold for the scenes that are added in the window.
  if (!window.set && !isShow(window.opened.scene) && (options.advance || options.fadeSeconds)) {
    Options timing;
    timing.advance = options.advance;
    window.set = showOf({options.scene}, timing);
    window.set->scene.cues[0].fade = options.fadeSeconds.value_or(usualFadeSeconds);
  }
  window.reopen = openerWith(options);
  window.opener = openerWith(forOtherScenes(options, window.set || isShow(window.opened.scene)));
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
