// What the editor adds to a frame of a scene: editor [SCENE [FRAMES]] prints milliseconds as JSON.
// The engine's time is left out. Frames with the controls alternate with frames without them.

#include "ui/shell/editor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "gl/headless.hpp"

namespace spindrift {

namespace {

constexpr Size windowSize{1280, 720};

class TimedEditor {
 public:
  explicit TimedEditor(const std::string& scene)
      : editor_({.opened = openScene(scene)},
                {context_.driver(), [this] { return context_.makeShared(); }}, {windowSize}) {}

  /// The mean of a run of frames, with the mouse moving over the stage, so that handles are drawn.
  /// Without the controls, the window is only as large as the stage, and shows the same picture.
  double millisecondsAFrame(bool withControls, int frames) {
    editor_.session().panelHidden = !withControls;
    const Size size = withControls ? windowSize : stage_;
    double total = 0;
    for (int frame = -settlingFrames; frame < frames; ++frame) {
      const ui::InputEvent move = ui::MoveEvent{glm::vec2(200 + frame % 2, 200)};
      Stopwatch watch;
      editor_.respond({size}, {&move, 1}, 1.0 / 60);
      double seconds = watch.lap();
      showNextPicture();
      watch.lap();
      screen_.drawInto(size);
      editor_.paint(screen_.framebuffer());
      glFinish();
      seconds += watch.lap();
      total += frame >= 0 ? seconds : 0;
    }
    stage_ = editor_.session().controls.view.size;
    return total * 1000 / frames;
  }

 private:
  static constexpr int settlingFrames = 4;

  /// It returns with the engine idle, which would otherwise compete for the processor.
  void showNextPicture() {
    ui::Session& session = editor_.session();
    for (bool shown = false; !shown;) {
      editor_.player().begin(session.instruct());
      if (std::optional<ui::Status> status = editor_.player().collect(1)) {
        shown = status->newPicture.has_value();
        session.report(std::move(*status));
      }
    }
  }

  gl::HeadlessContext context_{gl::preferredCard(gl::listCards()).value().index};
  ui::Editor editor_;
  ui::Texture screen_;
  Size stage_ = windowSize;
};

double medianOf(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  constexpr int rounds = 7;
  spindrift::TimedEditor editor(argc > 1 ? argv[1] : "galaxy");
  const auto frames = static_cast<int>(spindrift::parseCount(argc > 2 ? argv[2] : "30").value());
  std::vector<double> with;
  std::vector<double> without;
  for (int round = 0; round < rounds; ++round) {
    with.push_back(editor.millisecondsAFrame(true, frames));
    without.push_back(editor.millisecondsAFrame(false, frames));
  }
  fmt::print("{{\"with_controls_ms\": {:.3f}, \"without_ms\": {:.3f}}}\n", spindrift::medianOf(with),
             spindrift::medianOf(without));
}
