// spindrift_soak FRAMES plays small frames through the window's Player, with random live edits,
// resizes, pauses and seeks, and each built-in scene in turn on both backends. It fails if memory
// or GL objects grow. It plays whole rounds of the scenes, and at least two.

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gl/headless.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/fields.hpp"
#include "scene/reader.hpp"
#include "ui/player/player.hpp"

namespace spindrift {

namespace {

struct Usage {
  std::size_t heap;
  std::size_t resident;
  int objects;
};

/// Pages of files are left out, as the system drops and rereads those of libraries when it likes.
std::size_t residentBytes() {
  malloc_trim(0);
  std::size_t pages = 0;
  std::size_t filePages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages >> filePages;
  return (pages - filePages) * sysconf(_SC_PAGESIZE);
}

/// Fields cost the same at any count, so a small frame needs coarse ones too.
Scene withCells(Scene scene, double spacing) {
  for (Layer& layer : scene.layers) {
    for (Force& force : layer.forces) {
      force.cell = fieldKindOf(force.kind) ? spacing : force.cell;
    }
  }
  return scene;
}

class Soak {
 public:
  /// Plays every scene once, and returns the number of frames. What stays loaded depends on the
  /// scenes that were played last, so only the ends of rounds can be compared.
  std::int64_t playRound() {
    std::int64_t frames = 0;
    for (const std::size_t end = turn_ + scenes_.size(); turn_ < end; ++frames) {
      editAtRandom();
      show();
    }
    return frames;
  }

  /// Puts the player into a fixed state first, so that two measurements can be compared. That is
  /// on the CPU, as the number of a GPU's timer queries depends on how late its frames were.
  Usage usage() {
    for (const bool onGpu : {true, false}) {
      controls_.requests.onGpu = onGpu_ = onGpu;
      controls_.paused = false;
      controls_.view = {{48, 27}};
      controls_.requests.scene = scene_ = scenes_.front();
      show();
    }
    const auto heap = mallinfo2();  // Large blocks are mapped, and counted apart.
    return {heap.uordblks + heap.hblkhd, residentBytes(), gl::Handle::live()};
  }

 private:
  static std::vector<Scene> smallScenes() {
    std::vector<Scene> scenes;
    for (const std::string_view name : builtinSceneNames()) {
      scenes.push_back(withCells(withCount(builtinScene(name), 200), 32));
      scenes.back().tickRate = 240;  // Play keeps real time, and each frame waits for a tick.
    }
    return scenes;
  }

  int below(int count) { return static_cast<int>(random_() % count); }

  void editAtRandom() {
    if (below(onGpu_ ? 250 : 1750) == 0) {
      controls_.requests.onGpu = onGpu_ = !onGpu_;
      if (!onGpu_) {
        controls_.requests.scene = scene_ = scenes_[++turn_ % scenes_.size()];
        controls_.requests.seekTo = below(2) * 0.1;
      }
    } else if (below(40) == 0) {
      applySetting(
          scene_,
          fmt::format("{}={}", std::array{"trails.blur", "trails.fade", "look.glow"}[below(3)],
                      below(4)));
      controls_.requests.scene = withCells(withCount(scene_, 1 + below(400)), 24 + below(24));
    } else if (below(200) == 0) {
      controls_.view.size = {1 + below(64), 1 + below(36)};
    }
    controls_.paused =
        below(controls_.paused ? 8 : 200) == 0 ? !controls_.paused : controls_.paused;
    controls_.mouse = Pointer{{below(1280), below(720)}, below(2) == 0};
  }

  bool showsFrame() {
    player_.begin(controls_);
    const std::optional<ui::Status> status = player_.collect(1);
    if (status && !status->error.empty()) {
      throw Failure("{}", status->error);
    }
    return status && status->state != ui::PlaybackState::waitingForShaders &&
           (status->idle() || status->ticks > 0);
  }

  void show() {
    while (!showsFrame()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    ui::deleteRetiredTextures();  // As the window does between frames.
  }

  gl::HeadlessContext context_{gl::preferredCard(gl::listCards()).value().index};
  std::mt19937 random_;
  std::vector<Scene> scenes_ = smallScenes();
  Scene scene_ = scenes_.front();
  std::size_t turn_ = 0;
  bool onGpu_ = false;
  ui::PlayerControls controls_{.view = {{48, 27}}};
  ui::Player player_{
      {context_.driver(), [this] { return context_.makeShared(); }, {}, BackendChoice::cpu},
      scene_,
      controls_.view};
};

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  constexpr std::size_t slack = 2 << 20;
  const std::int64_t frames = spindrift::parseCount(argc > 1 ? argv[1] : "650k").value();
  spindrift::Soak soak;
  std::vector<spindrift::Usage> usages;
  for (std::int64_t played = 0; played < frames || usages.size() < 2;) {
    played += soak.playRound();
    const spindrift::Usage& usage = usages.emplace_back(soak.usage());
    fmt::print("{:>8} frames: {} of heap, {} resident, {} GL objects\n", played,
               spindrift::formatBytes(usage.heap), spindrift::formatBytes(usage.resident),
               usage.objects);
    std::fflush(stdout);
  }
  const spindrift::Usage& first = usages.front();
  const spindrift::Usage& last = usages.back();
  const bool grew = last.heap > first.heap + slack || last.resident > first.resident + 4 * slack ||
                    last.objects > first.objects;
  fmt::print("{}\n", grew ? "it grew" : "no growth");
  return grew ? 1 : 0;
}
