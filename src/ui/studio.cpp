#include <algorithm>
#include <cmath>
#include <thread>

#include "base/error.hpp"
#include "io/sinks.hpp"
#include "scene/builtin.hpp"
#include "scene/reader.hpp"
#include "ui/handles.hpp"
#include "ui/panel.hpp"

namespace spindrift {

namespace ui {

namespace {

constexpr Size defaultSize{1280, 720};
/// The longest that the panel waits for a picture.
constexpr double patience = 0.08;
/// After this long without moving, the mouse gives the pointer back to the scene's own path.
constexpr double restSeconds = 3;
/// ImGui needs a few frames to settle after an event.
constexpr int settlingFrames = 3;
constexpr double idleWakeSeconds = 0.25;

/// The window's loop: input, then the scene, then a frame.
class Studio {
 public:
  explicit Studio(WindowOptions options)
      : window_(options.size.value_or(defaultSize), options.show),
        gui_(std::in_place, window_),
        session_(std::move(options.opened), std::move(options.reopen)),
        heldPointer_(options.pointer),
        panelHidden_(options.show.hideUi),
        player_(window_.driver(), options.cpu, startsOnGpu(options.backend), session_.scene(),
                {{1, 1}}),
        dialogs_(session_, player_),
        panel_(session_, dialogs_, window_.driver()) {
    session_.controls.onGpu = startsOnGpu(options.backend);
    session_.controls.view.fit = options.fit;
    session_.controls.seekTo = options.startAt;
    session_.frameLimit =
        options.frameLimit
            ? std::max(1, static_cast<int>(std::lround(options.frameLimit->perSecond())))
            : 0;
    if (!panelHidden_) {
      dialogs_.offerRecovery();
    }
  }

  void run() {
    while (!quitting_) {
      const bool stirred = Window::waitForEvents(idle() ? idleWakeSeconds : 0);
      session_.upkeep();
      if (window_.takeCloseRequest()) {
        perform(Action::quit);
      }
      if (stirred || window_.hasInput() || working()) {
        framesToDraw_ = settlingFrames;
      }
      if (!idle()) {
        framesToDraw_ = std::max(framesToDraw_ - 1, 0);
        frame();
      }
    }
    session_.discardUnsaved();
    if (session_.settings != loadSettings()) {
      session_.attempt([&] { saveSettings(session_.settings); });
    }
  }

 private:
  [[nodiscard]] bool startsOnGpu(BackendChoice choice) const {
    return choice == BackendChoice::gpu ||
           (choice == BackendChoice::automatic && window_.driver().suitsGpuBackend());
  }

  /// Whether the screen changes even without an event.
  [[nodiscard]] bool working() const {
    const Controls& controls = session_.controls;
    const Status& status = session_.status;
    return !controls.paused || controls.scene || controls.seekTo || controls.step ||
           status.progress || status.tryingCount || status.newPicture || lagging_ ||
           dialogs_.active() || !session_.notices.empty() || session_.fileError != shownError_;
  }

  [[nodiscard]] bool idle() const {
    return !dialogs_.exporting() && (window_.framebufferSize() == Size() || framesToDraw_ == 0);
  }

  void frame() {
    const Size screen = window_.framebufferSize();
    if (gui_->outdated() && screen != Size()) {
      gui_.emplace(window_);
    }
    const std::vector<KeyEvent> keys = window_.takeKeys();
    const bool typing = ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
    gui_->beginFrame(keys);
    for (const KeyEvent& key : keys) {
      if (const std::optional<Action> action = actionFor(key, typing);
          action && (!dialogs_.active() || action == Action::escape)) {
        perform(*action);
      }
    }
    for (const std::string& path : window_.takeDrops()) {
      openFile(path);
    }
    const Size stage = layOut(screen);
    drawControls();
    followMouse();
    if (screen != Size() && !dialogs_.exporting()) {
      advancePicture();
    }

    beginScreen(screen);
    player_.picture().blit(stage, screen);
    Gui::render();
    gl::throwOnError("drawing the window");
    window_.swap();
    pace();
  }

  /// Returns the stage's size in the window. Its picture is smaller only past the output limit.
  Size layOut(Size screen) {
    const float density = window_.pixelDensity();
    const ImVec2 area = Panel::stageArea(ImGui::GetIO().DisplaySize);
    const Size stage =
        panelHidden_ ? screen
                     : Size{static_cast<int>(area.x * density), static_cast<int>(area.y * density)};
    const int shrink = std::max(1, divideUp(std::max(stage.width, stage.height), maxOutputSide));
    pictureDensity_ = density / static_cast<float>(shrink);
    if (screen != Size()) {
      session_.controls.view.size = {std::max(stage.width / shrink, 1),
                                     std::max(stage.height / shrink, 1)};
    }
    return stage;
  }

  void drawControls() {
    const Document& document = session_.document();
    window_.setTitle(
        fmt::format("{}{} - Spindrift", document.title(), document.unsaved() ? " (edited)" : ""));
    shownError_ = session_.fileError;
    if (panelHidden_) {
      return;
    }
    if (const std::optional<Action> action = panel_.draw()) {
      perform(*action);
    }
    dialogs_.draw();
    const bool lively = sinceMouseMoved_.seconds() < restSeconds || handles_.holdsMouse();
    if (session_.settings.handles && panel_.showsLayers() && lively && !session_.recording() &&
        session_.selectedLayer < session_.scene().layers.size()) {
      Scene scene = session_.scene();
      handles_.update(scene, scene.layers[session_.selectedLayer],
                      {session_.status.moment, session_.status.pointer}, projection(),
                      pictureDensity_, !ImGui::GetIO().WantCaptureMouse);
      session_.edit(std::move(scene));
    } else {
      handles_ = {};
    }
    if (!ImGui::IsAnyItemActive() && !handles_.dragging()) {
      session_.endEdit();
    }
  }

  [[nodiscard]] Projection projection() const {
    return {session_.scene(), session_.controls.view, session_.status.moment};
  }

  void followMouse() {
    const ImGuiIO& io = ImGui::GetIO();
    const PointerScript& script = session_.scene().pointer;
    const bool down = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const glm::dvec2 mouse = window_.cursor();
    if (down || mouse != std::exchange(lastMouse_, mouse)) {
      sinceMouseMoved_.lap();
    }
    const bool onStage =
        window_.hovered() && !io.WantCaptureMouse && !(handles_.holdsMouse() && !panelHidden_);
    const bool resting = sinceMouseMoved_.seconds() > restSeconds &&
                         script.path.offset.animated() && !session_.recording();
    session_.controls.pointer = heldPointer_;
    if (window_.hovered() && !io.WantCaptureMouse && !resting && !heldPointer_) {
      session_.controls.pointer = {
          projection().toStage(mouse * static_cast<double>(pictureDensity_)), down && onStage};
    }
    if (onStage && script.clickPauses && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      perform(Action::pause);
    }
    if (panelHidden_ || (onStage && script.hideCursor)) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_None);
    }
  }

  void beginPicture() {
    Controls& controls = session_.controls;
    const bool paused = std::exchange(controls.paused, controls.paused || dialogs_.hidesStage());
    player_.begin(controls);
    controls.paused = paused;
  }

  /// The cpu backend starts on the next picture at once, and works while this one is shown.
  void advancePicture() {
    const Controls& controls = session_.controls;
    if (!player_.busy()) {
      beginPicture();
    }
    std::optional<Status> status = player_.collect(patience);
    lagging_ = !status;
    if (!status) {
      return;
    }
    session_.report(std::move(*status));
    if (session_.status.newPicture && !controls.paused) {
      panel_.addFrame(std::min(sincePicture_.lap(), 10.0));
    } else if (controls.paused) {
      sincePicture_.lap();
    }
    if (std::exchange(wantsScreenshot_, false)) {
      session_.attempt([&] {
        const std::filesystem::path path = newScreenshotPath(session_.document().title());
        makePngSink(path.string())->write(0, player_.screenshot());
        session_.tell("Saved " + path.string());
      });
    }
    if (!controls.onGpu && !controls.paused) {
      beginPicture();
    }
  }

  void pace() {
    const double limit = session_.frameLimit > 0 ? session_.frameLimit : maxFrameRate;
    const double period = 1 / std::min(limit, window_.fastestRate());
    // Counting from when the last frame was due keeps the mean rate exact, however sleeps overrun.
    frameDueAt_ = std::max(frameDueAt_ + period, uptime_.seconds());
    std::this_thread::sleep_for(std::chrono::duration<double>(frameDueAt_ - uptime_.seconds()));
  }

  /// A show never prompts, so there unsaved work is set aside for the next run to offer.
  void leaveScene(const std::function<void()>& then) {
    if (dialogs_.exporting()) {
      return session_.tell("An export is running. Wait for it, or cancel it first.",
                           Notice::Kind::warning);
    }
    session_.endRecording();
    if (!panelHidden_ && window_.framebufferSize() != Size()) {
      return dialogs_.protectUnsaved(then);
    }
    if (session_.document().unsaved()) {
      session_.setAside();
    }
    then();
  }

  /// An image goes into the scene's image emitters, if it has any.
  void openFile(const std::string& path) {
    Scene scene = session_.scene();
    if (!isImageFile(path) || !replaceEmitterImages(scene, {})) {
      return leaveScene([this, path] { session_.open(path); });
    }
    session_.attempt([&] {
      replaceEmitterImages(scene, assetsIn({})(path));
      session_.edit(std::move(scene));
      session_.controls.seekTo = 0;
    });
  }

  void openNextScene() {
    const std::vector<std::string_view> names = builtinSceneNames();
    const auto next = std::find(names.begin(), names.end() - 1, session_.document().title()) + 1;
    leaveScene([this, name = next == names.end() ? names.front() : *next] {
      session_.open(std::string(name));
    });
  }

  Dialogs& visibleDialogs() {
    panelHidden_ = false;
    return dialogs_;
  }

  void escape() {
    if (dialogs_.active()) {
      dialogs_.close();
    } else if (window_.fullscreen() && !ImGui::IsAnyItemActive()) {
      window_.toggleFullscreen();
    }
  }

  void perform(Action action) {
    Controls& controls = session_.controls;
    switch (action) {
      case Action::open:
        return visibleDialogs().pickFileToOpen([this](const std::string& path) { openFile(path); });
      case Action::gallery: return visibleDialogs().showGallery();
      case Action::save: return visibleDialogs().save(false);
      case Action::saveAs: return visibleDialogs().save(true);
      case Action::exportAs: return visibleDialogs().showExport();
      case Action::help: return visibleDialogs().showKeys();
      case Action::nextScene: return openNextScene();
      case Action::quit: return leaveScene([this] { quitting_ = true; });
      case Action::undo: return session_.undo();
      case Action::redo: return session_.redo();
      case Action::record: return session_.toggleRecording();
      case Action::fullscreen: return window_.toggleFullscreen();
      case Action::escape: return escape();
      case Action::screenshot: wantsScreenshot_ = true; return;
      case Action::pause: controls.paused = !controls.paused; return;
      case Action::step: controls.paused = controls.step = true; return;
      case Action::restart: controls.seekTo = 0; return;
      case Action::hidePanel: panelHidden_ = !panelHidden_; return;
      case Action::handles: session_.settings.handles = !session_.settings.handles; return;
    }
  }

  Window window_;
  std::optional<Gui> gui_;
  Session session_;
  std::optional<Pointer> heldPointer_;
  bool panelHidden_;
  Player player_;
  Dialogs dialogs_;
  Panel panel_;
  Handles handles_;
  float pictureDensity_ = 1;
  glm::dvec2 lastMouse_ = window_.cursor();
  Stopwatch sinceMouseMoved_;
  Stopwatch sincePicture_;
  Stopwatch uptime_;
  double frameDueAt_ = 0;
  std::string shownError_;
  int framesToDraw_ = settlingFrames;
  bool lagging_ = false;
  bool wantsScreenshot_ = false;
  bool quitting_ = false;
};

}  // namespace

}  // namespace ui

void runWindow(WindowOptions options) { ui::Studio(std::move(options)).run(); }

}  // namespace spindrift
