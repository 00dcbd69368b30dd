// Measures what a projector sees of a show, and prints JSON:
//   stage stalls cpu|gpu FOLDER   the longest wait for a picture while the performer works
//   stage memory SHOW SECONDS     the time to open a show, and memory while it plays

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "base/text.hpp"
#include "gl/headless.hpp"
#include "import/shows.hpp"
#include "scene/builtin.hpp"
#include "scene/controls.hpp"
#include "scene/count.hpp"
#include "ui/core/saving.hpp"
#include "ui/shell/editor.hpp"

namespace spindrift {

namespace {

/// An editor with a projector, which presents 60 times a second if it can.
class Stage {
 public:
  Stage(const WindowOptions& options, BackendChoice backend)
      : editor(options, {context_.driver(), [this] { return context_.makeShared(); }, {}, backend},
               {windowSize}) {
    editor.projectAt(Size{640, 360});
    editor.workspace().window.projecting = true;
  }

  /// Returns the longest wait for a new picture, in milliseconds. `work` runs in every frame.
  double playUntil(
      const std::function<bool()>& done, const std::function<void()>& work = [] {}) {
    double longest = 0;
    while (!done() || longest == 0) {
      const Stopwatch frame;
      editor.update();
      work();
      editor.respond({windowSize}, {}, 1.0 / 60);
      editor.advance();
      editor.paintProjection();
      glFinish();
      if (std::exchange(editor.workspace().status.newPicture, std::nullopt)) {
        longest = std::max(longest, sincePicture_.lap() * 1000);
      }
      std::this_thread::sleep_for(std::chrono::duration<double>(1.0 / 60 - frame.seconds()));
    }
    return longest;
  }

  double playFor(
      double seconds, const std::function<void()>& work = [] {}) {
    return playUntil([seconds, watch = Stopwatch()] { return watch.seconds() > seconds; }, work);
  }

 private:
  static constexpr Size windowSize{1280, 720};
  Stopwatch sincePicture_;
  gl::HeadlessContext context_{gl::preferredCard(gl::listCards()).value().index};

 public:
  ui::Editor editor;
};

/// The counts are low, so that frames are quick and a stall stands out.
void measureStalls(BackendChoice backend, const std::filesystem::path& folder) {
  const auto open = [](const std::string& name, const Progress& /*progress*/) {
    OpenedScene opened = openScene(name);
    opened.scene = withCount(opened.scene, 20'000);
    return opened;
  };
  std::vector<Cue> cues;
  for (const char* name : {"downpour", "pulse", "statue", "globe", "dissolve"}) {
    cues.push_back({name, Cue::waits, 0});
  }
  Stage stage({.opened = open(cues[0].scene, {}), .opener = open, .set = newShow(cues, {})},
              backend);
  ui::Workspace& workspace = stage.editor.workspace();
  stage.playFor(backend == BackendChoice::gpu ? 30 : 4);
  const double idle = stage.playFor(4);
  const double editing = stage.playFor(4, [&, watch = Stopwatch()] {
    workspace.document().editByController(
        [&](Scene& scene) { moveControl(scene, 0, watch.seconds() / 8); });
  });
  const double saving = stage.playFor(4, [&, frame = 0]() mutable {
    if (++frame == 10) {
      ui::save(workspace, workspace.current(), true);
      const ui::FileRequest request = std::get<ui::FileRequest>(*workspace.dialog());
      workspace.closeDialog();
      request.use(folder / "saved.toml");
    }
  });
  const double gallery =
      stage.playFor(2, [&] { workspace.dialog() ? void() : ui::run(workspace, "gallery"); });
  workspace.closeDialog();
  std::vector<double> changes;
  std::vector<double> afterwards;
  for (std::size_t place = 1; place < cues.size(); ++place) {
    workspace.setList.go(place);
    changes.push_back(stage.playUntil([&] { return !workspace.setList.wanted(); }));
    afterwards.push_back(stage.playFor(3));
  }
  fmt::print(
      "{{\"idle\": {:.0f}, \"editing\": {:.0f}, \"saving\": {:.0f}, \"gallery\": {:.0f}, "
      "\"changing\": [{:.0f}], "
      "\"loading_the_next\": [{:.0f}]}}\n",
      idle, editing, saving, gallery, fmt::join(changes, ", "), fmt::join(afterwards, ", "));
}

void measureMemory(const std::string& show, double seconds) {
  const Stopwatch watch;
  Stage stage({.opened = openScene(show)}, BackendChoice::cpu);
  ui::Workspace& workspace = stage.editor.workspace();
  stage.playUntil([&] { return workspace.playing() && workspace.elapsedSeconds() > 0; });
  const double opening = watch.seconds();
  // It plays into each cue from just before it, to cover a long show in a short time.
  const std::vector<Cue> cues = workspace.scene().cues;
  std::vector<double> memory(5);
  for (std::size_t place = 1; place < cues.size(); ++place) {
    workspace.document().transport.seek(cues[place].at - seconds / 2);
    stage.playUntil([&] { return workspace.elapsedSeconds() > cues[place].at + seconds / 2; });
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    double& most = memory[place * memory.size() / cues.size()];
    most = std::max(most, pages / 256);
  }
  fmt::print("{{\"open_s\": {:.2f}, \"mib_by_fifth\": [{:.0f}]}}\n", opening,
             fmt::join(memory, ", "));
}

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  using namespace spindrift;  // NOLINT(google-build-using-namespace)
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.at(0) == "stalls") {
    measureStalls(words.at(1) == "gpu" ? BackendChoice::gpu : BackendChoice::cpu, words.at(2));
  } else {
    measureMemory(words.at(1), parseNumber(words.at(2)).value());
  }
}
