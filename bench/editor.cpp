// What the editor adds to a frame of a scene: editor [SCENE [FRAMES]] prints milliseconds as JSON.
// The engine's time is left out. Frames with the controls alternate with frames without them.

#include "ui/shell/editor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "gl/headless.hpp"

namespace spindrift {

namespace {

constexpr Size windowSize{1280, 720};

/// In milliseconds.
struct Cost {
  double controls = 0;  ///< Input, edits, and laying out every widget.
  double painting = 0;  ///< The driver's part, until it is done.
};

class TimedEditor {
 public:
  explicit TimedEditor(const std::string& scene)
      : editor_({.opened = openScene(scene)},
                {context_.driver(), [this] { return context_.makeShared(); }}, {windowSize}) {}

  /// The mean of a run of frames, with the mouse moving over the stage, so that handles are drawn.
  /// Without the controls, the window is only as large as the stage, and shows the same picture.
  Cost costOfFrame(bool withControls, int frames) {
    editor_.workspace().window.panelHidden = !withControls;
    const Size size = withControls ? windowSize : stage_;
    Cost mean;
    for (int frame = -settlingFrames; frame < frames; ++frame) {
      const double weight = frame < 0 ? 0 : 1000.0 / frames;
      const ui::InputEvent move = ui::MoveEvent{glm::vec2(200 + frame % 2, 200)};
      Stopwatch watch;
      editor_.respond({size}, {&move, 1}, 1.0 / 60);
      mean.controls += watch.lap() * weight;
      showNextPicture();
      watch.lap();
      screen_.drawInto(size);
      editor_.paint(screen_.framebuffer());
      glFinish();
      mean.painting += watch.lap() * weight;
    }
    stage_ = editor_.workspace().controls.view.size;
    return mean;
  }

 private:
  static constexpr int settlingFrames = 4;

  /// It returns with the engine idle, which would otherwise compete for the processor.
  void showNextPicture() {
    ui::Workspace& workspace = editor_.workspace();
    for (bool shown = false; !shown;) {
      editor_.player().begin(workspace.nextControls());
      if (std::optional<ui::Status> status = editor_.player().collect(1)) {
        shown = status->newPicture.has_value();
        workspace.takeStatus(std::move(*status));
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
  std::vector<double> controls;
  std::vector<double> painting;
  for (int round = 0; round < rounds; ++round) {
    const spindrift::Cost with = editor.costOfFrame(true, frames);
    const spindrift::Cost without = editor.costOfFrame(false, frames);
    controls.push_back(with.controls - without.controls);
    painting.push_back(with.painting - without.painting);
  }
  fmt::print("{{\"controls_ms\": {:.3f}, \"painting_ms\": {:.3f}}}\n",
             spindrift::medianOf(controls), spindrift::medianOf(painting));
}
