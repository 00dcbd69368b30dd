#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "export/sinks.hpp"
#include "ui/panel/panel.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/frame_clock.hpp"
#include "ui/shell/screen_painter.hpp"
#include "ui/stage/stage_area.hpp"

namespace spindrift {

namespace ui {

namespace {

constexpr Size defaultSize{1280, 720};
/// The longest that the panel waits for a picture.
constexpr double patience = 0.08;

/// The window's loop: input, then the scene, then a frame.
class Studio {
 public:
  explicit Studio(WindowOptions options)
      : window_(options.size.value_or(defaultSize), options.show, options.card),
        gui_(std::in_place, window_),
        session_(std::move(options.opened), std::move(options.reopen)),
        player_({window_.driver(), [this] { return window_.makeSharedContext(); }, options.cpu,
                 options.backend},
                session_.scene(), {{1, 1}}),
        dialogs_(session_, player_),
        panel_(session_, dialogs_, window_.driver()) {
    session_.heldPointer = options.pointer;
    session_.panelHidden = options.show.hideUi;
    session_.status.onGpu = player_.hardware().startsOnGpu();
    session_.controls.view.fit = options.fit;
    session_.controls.seekTo = options.startAt;
    session_.frameLimit =
        options.frameLimit
            ? std::max(1, static_cast<int>(std::lround(options.frameLimit->perSecond())))
            : 0;
    if (!session_.panelHidden) {
      dialogs_.offerRecovery();
    }
  }

  void run() {
    while (!actions_.quitting()) {
      const bool stirred = Window::waitForEvents(clock_.rest());
      session_.upkeep();
      if (window_.takeCloseRequest()) {
        actions_.perform(Action::quit);
      }
      if (clock_.takeFrame({stirred || window_.hasInput() || working(),
                            window_.framebufferSize() != Size(), dialogs_.exporting()})) {
        frame();
      }
    }
    window_.hide();
    session_.discardUnsaved();
    if (session_.settings != loadSettings()) {
      session_.notices.attempt([&] { saveSettings(session_.settings); });
    }
  }

 private:
  /// Whether the screen changes even without an event.
  [[nodiscard]] bool working() const {
    const Controls& controls = session_.controls;
    const Status& status = session_.status;
    return !controls.paused || controls.scene || controls.seekTo || controls.step ||
           controls.onGpu || status.preparing || status.progress || status.tryingCount ||
           status.newPicture || lagging_ || screenshot_.valid() || dialogs_.active() ||
           !session_.notices.shown().empty() || session_.fileError != shownError_;
  }

  void frame() {
    const Size screen = window_.framebufferSize();
    if (gui_->outdated() && screen != Size()) {
      gui_.emplace(window_);
    }
    takeInput();
    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    const ImVec2 room = session_.panelHidden ? whole : Panel::stageArea(whole);
    stage_.layOut({room.x, room.y});
    drawControls();
    stage_.followMouse();
    if (screen != Size() && !dialogs_.exporting()) {
      advancePicture();
    } else {
      sincePicture_.lap();
    }
    serveScreenshots();

    painter_.paint(player_.picture(), stage_.area(), screen);
    gl::throwOnError("drawing the window");
    window_.swap();
    const double limit = session_.frameLimit > 0 ? session_.frameLimit : maxFrameRate;
    clock_.pace(std::min(limit, window_.fastestRate()));
  }

  void takeInput() {
    const std::vector<KeyEvent> keys = window_.takeKeys();
    const bool typing = ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
    gui_->beginFrame(keys);
    for (const KeyEvent& key : keys) {
      if (const std::optional<Action> action = actionFor(key, typing);
          action && (!dialogs_.active() || action == Action::escape)) {
        actions_.perform(*action);
      }
    }
    for (const std::string& path : window_.takeDrops()) {
      actions_.openFile(path);
    }
  }

  void drawControls() {
    const Document& document = session_.document();
    window_.setTitle(
        fmt::format("{}{} - Spindrift", document.title(), document.unsaved() ? " (edited)" : ""));
    shownError_ = session_.fileError;
    if (!session_.panelHidden) {
      if (const std::optional<Action> action = panel_.draw()) {
        actions_.perform(*action);
      }
      dialogs_.draw();
    }
    stage_.updateHandles(!session_.panelHidden && panel_.showsLayers());
    if (!ImGui::IsAnyItemActive() && !stage_.dragging()) {
      session_.endEdit();
    }
  }

  void beginPicture() {
    Controls& controls = session_.controls;
    const bool paused = std::exchange(controls.paused, controls.paused || dialogs_.hidesStage());
    player_.begin(controls);
    controls.paused = paused;
  }

  /// The cpu backend starts on the next picture at once, and works while this one is shown. The
  /// gpu backend is quick enough to start after the next input, which it then shows a frame sooner.
  void advancePicture() {
    const Controls& controls = session_.controls;
    beginPicture();
    std::optional<Status> status = player_.collect(patience);
    lagging_ = !status;
    session_.waitingSeconds = player_.busySeconds();
    if (!status) {
      return;
    }
    session_.report(std::move(*status));
    if (session_.status.newPicture && !controls.paused) {
      panel_.addFrame(std::min(sincePicture_.lap(), 10.0));
    } else if (controls.paused) {
      sincePicture_.lap();
    }
    if (!session_.status.onGpu && !controls.paused) {
      beginPicture();
    }
  }

  void startScreenshot() {
    screenshot_ = std::async(
        std::launch::async,
        [](const std::filesystem::path& path, Image picture) {
          makePngSink(path.string())->write(0, std::move(picture));
          return path;
        },
        newScreenshotPath(session_.document().title()), player_.picture().download());
  }

  void serveScreenshots() {
    if (!screenshot_.valid() && player_.picture().id() != 0 && actions_.takeScreenshotRequest()) {
      session_.notices.attempt([&] { startScreenshot(); });
    }
    if (screenshot_.valid() &&
        screenshot_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      session_.notices.attempt(
          [&] { session_.notices.tell("Saved " + screenshot_.get().string()); });
    }
  }

  Window window_;
  std::optional<Gui> gui_;
  Session session_;
  Player player_;
  Dialogs dialogs_;
  Panel panel_;
  StageArea stage_{window_, session_};
  Actions actions_{window_, session_, dialogs_};
  ScreenPainter painter_;
  FrameClock clock_;
  Stopwatch sincePicture_;
  std::string shownError_;
  std::future<std::filesystem::path> screenshot_;
  bool lagging_ = false;
};

}  // namespace

}  // namespace ui

void runWindow(WindowOptions options) { ui::Studio(std::move(options)).run(); }

}  // namespace spindrift
