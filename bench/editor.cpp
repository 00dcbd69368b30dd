// What the editor adds to a frame of a scene: editor [SCENE [FRAMES]] prints milliseconds as JSON.
// The engine's time is left out. Frames with the controls alternate with frames without them. The
// scene `fifty` has 50 layers, made of the starters.

#include "ui/shell/editor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "gl/headless.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"

namespace spindrift {

namespace {

constexpr Size windowSize{1280, 720};

/// In milliseconds.
struct Cost {
  double controls = 0;  ///< Input, edits, and laying out every widget.
  double painting = 0;  ///< The driver's part, until it is done.
};

Scene fiftyLayers() {
  constexpr std::size_t wanted = 50;
  Scene scene;
  while (scene.layers.size() < wanted) {
    for (const char* starter : {"comet", "logo", "fountain", "burst", "dust"}) {
      for (Layer& layer : withLayersOfAtMost(starterScene(starter), 500).layers) {
        layer.name = unusedName(layer.name, scene.layers);
        scene.layers.push_back(layer);
      }
    }
  }
  scene.layers.resize(wanted);
  return scene;
}

class TimedEditor {
 public:
  explicit TimedEditor(const std::string& scene)
      : editor_({.opened = scene == "fifty" ? OpenedScene{fiftyLayers(), scene} : openScene(scene)},
                {context_.driver(), [this] { return context_.makeShared(); }}, {windowSize}) {}

  /// The mean of a run of frames, with the mouse moving over the stage, so that handles are drawn.
  /// Without the controls, the window is only as large as the stage, and shows the same picture.
  /// With `edits`, a value changes at every frame, as it does during a drag.
  Cost costOfFrame(std::optional<ui::Tab> tab, int frames, bool edits = false) {
    const bool withControls = tab.has_value();
    editor_.workspace().window.tab = tab.value_or(ui::Tab::play);
    editor_.workspace().window.panelHidden = !withControls;
    const Size size = withControls ? windowSize : stage_;
    Cost mean;
    for (int frame = -settlingFrames; frame < frames; ++frame) {
      const double weight = frame < 0 ? 0 : 1000.0 / frames;
      const ui::InputEvent move = ui::MoveEvent{glm::vec2(400 + frame % 2, 200)};
      Stopwatch watch;
      if (edits) {
        editor_.workspace().document().editWith(
            [&](Scene& scene) { scene.layers.at(0).brightness = 1 + frame % 2 * 0.1; });
      }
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
      editor_.player().begin(workspace.link.nextControls());
      if (std::optional<ui::Status> status = editor_.player().collect(1)) {
        shown = status->newPicture.has_value();
        workspace.link.takeStatus(std::move(*status));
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
  std::vector<double> play;
  std::vector<double> controls;
  std::vector<double> editing;
  std::vector<double> painting;
  for (int round = 0; round < rounds; ++round) {
    using spindrift::ui::Tab;
    const double onPlayTab = editor.costOfFrame(Tab::play, frames).controls;
    const double withEdits = editor.costOfFrame(Tab::layers, frames, true).controls;
    const spindrift::Cost with = editor.costOfFrame(Tab::layers, frames);
    const spindrift::Cost without = editor.costOfFrame(std::nullopt, frames);
    play.push_back(onPlayTab - without.controls);
    editing.push_back(withEdits - without.controls);
    controls.push_back(with.controls - without.controls);
    painting.push_back(with.painting - without.painting);
  }
  fmt::print(
      "{{\"play_tab_ms\": {:.3f}, \"controls_ms\": {:.3f}, \"editing_ms\": {:.3f}, "
      "\"painting_ms\": {:.3f}}}\n",
      spindrift::medianOf(play), spindrift::medianOf(controls), spindrift::medianOf(editing),
      spindrift::medianOf(painting));
}
