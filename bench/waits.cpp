// Times what a user waits for on the cpu backend at 1280x720: the pictures after an edit while
// paused, and the opening of a scene with many titles. Scene names may be given.

#include <fmt/format.h>

#include "cpu/cpu_backend.hpp"
#include "scene/builtin.hpp"
#include "scene/reader.hpp"
#include "ui/player/playback.hpp"

namespace spindrift {

namespace {

constexpr Size stageSize{1280, 720};

struct Waits {
  double first = 0;  ///< Milliseconds until any picture.
  double exact = 0;
};

/// Runs frames until nothing is left to do.
Waits settle(ui::Playback& playback, ui::PlayerControls controls) {
  const Stopwatch watch;
  Waits waits;
  for (ui::Status status; !status.idle(); controls.requests = {}) {
    status = {};
    playback.follow(controls);
    playback.advance(controls, status);
    playback.describe(controls, status);
    waits.first = waits.first == 0 && status.newPicture ? watch.milliseconds() : waits.first;
  }
  waits.exact = watch.milliseconds();
  return waits;
}

void timeEdits(std::string_view name) {
  Scene scene = builtinScene(name);
  ui::PlayerControls controls{.view = {stageSize}, .requests = {.seekTo = scene.poster}};
  ui::Playback playback(makeCpuDevice(), scene, controls.view);
  // A pause after play leaves the live particles in place.
  for (ui::Status status; !status.newPicture; controls.requests = {}) {
    playback.follow(controls);
    playback.advance(controls, status);
  }
  controls.paused = true;
  settle(playback, controls);
  fmt::print("{:<17}", name);
  for (int edit = 0; edit < 2; ++edit) {
    ++scene.seed;
    controls.requests.scene = scene;
    const Waits waits = settle(playback, controls);
    fmt::print("{:>8.0f}{:>8.0f}", waits.first, waits.exact);
  }
  fmt::print("\n");
}

void timeTitles() {
  constexpr int titles = 50;
  std::string text;
  for (int i = 0; i < titles; ++i) {
    text += fmt::format(R"([[layer]]
count = "100k"
life = 1
rebirth = "never"
blend = "replace"
emitter = {{ shape = "text", text = "Chapter {}", size = [840, 300], emission = "once", start = {} }}
release = {{ order = "wipe", start = 2, solid = true }}
)",
                        i + 1, 4 * i);
  }
  const Stopwatch watch;
  const ui::PlayerControls controls{.view = {stageSize}, .paused = true, .requests = {.seekTo = 0}};
  ui::Playback playback(makeCpuDevice(), parseScene(text), controls.view);
  settle(playback, controls);
  fmt::print("{} titles open in {:.0f} ms\n", titles, watch.milliseconds());
}

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  spindrift::timeTitles();
  std::vector<std::string_view> names(argv + 1, argv + argc);
  fmt::print("Milliseconds to the first and the exact picture, after each of two edits\n");
  for (const std::string_view name : names.empty() ? spindrift::builtinSceneNames() : names) {
    spindrift::timeEdits(name);
  }
}
