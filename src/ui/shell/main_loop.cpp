#include "ui/shell/main_loop.hpp"

#include <cstdlib>
#include <thread>

#include "base/file.hpp"
#include "ui/core/opening.hpp"
#include "ui/core/recording.hpp"
#include "ui/shell/monitors.hpp"
#include "ui/widgets/names.hpp"

namespace spindrift {

namespace ui {

MainLoop::MainLoop(const WindowOptions& options)
    : window_(options.size.value_or(Size{1280, 720}), options.screen, options.card),
      cpu_(options.cpu),
      backend_(options.backend),
      screen_(options.screen),
      editor_(std::in_place, options, hardware(), window_.display()) {
  keptWorkspace_ = editor_->shareWorkspace();
  workspace_.desktop = window_.desktop();
}

Hardware MainLoop::hardware() {
  return {window_.driver(), [this] { return window_.makeSharedContext(); }, cpu_, backend_};
}

MainLoop::~MainLoop() {
  workspace_.notices.attempt([this] { endTake(workspace_); });
  endSetRecording(workspace_);
  workspace_.live.stopSong();
  projector_.reset();
  window_.hide();
  workspace_.notices.attempt([this] { saveSettings(workspace_.settings); });
}

void MainLoop::turn(double inputSeconds) try {
  const bool woken = Window::waitForEvents(clock_.rest(), [&] { step(true, inputSeconds); });
  if (step(woken, inputSeconds)) {
    const int limit = workspace_.window.frameLimit;
    clock_.pace(std::min<double>(limit > 0 ? limit : maxFrameRate, window_.fastestRate()));
  }
} catch (const gl::ContextLost&) {
  recoverFromReset();
}

bool MainLoop::step(bool woken, double inputSeconds) {
  gl::throwIfReset();
  editor_->update();
  const Display display = window_.display();
  const bool minimised = workspace_.window.minimised = display.pixels == Size();
  if (window_.takeCloseRequest()) {
    run(workspace_, "quit");
  }
  const bool draws =
      clock_.takeFrame({woken || window_.hasInput() || editor_->working(), !minimised || projector_,
                        workspace_.document().exporting.running()});
  if (draws || minimised) {
    respond(display, inputSeconds);
    draws ? frame() : editor_->advance();
  }
  return draws;
}

void MainLoop::respond(const Display& display, double inputSeconds) {
  for (const std::string& path : window_.takeDrops()) {
    workspace_.notices.attempt([&] { openFile(workspace_, path); });
  }
  const Stopwatch watch;
  do {
    editor_->respond(display, window_.input().takeFrame(), sinceResponse_.lap());
  } while (window_.hasInput() && watch.seconds() < inputSeconds && !workspace_.window.quitting);
}

void MainLoop::openOrCloseProjector() {
  bool& projecting = workspace_.window.projecting;
  projecting = projecting && !(projector_ && projector_->closed());
  if (projecting && !projector_) {
    projecting = workspace_.notices.attempt([this] { projector_.emplace(window_, screen_); });
  } else if (!projecting) {
    projector_.reset();
  }
  editor_->projectAt(projector_ ? std::optional(projector_->size()) : std::nullopt);
}

void MainLoop::frame() {
  window_.setTitle(editor_->title());
  window_.setCursor(Gui::cursor());
  openOrCloseProjector();
  editor_->advance();
  if (projector_) {
    projector_->present(editor_->paintProjection());
  }
  editor_->paint(0);
  gl::throwOnError("drawing the window");
  window_.swap();
  if (std::exchange(workspace_.window.wantsOtherScreenMode, false)) {
    window_.toggleFullscreen();
  }
}

/// A reset takes all GL contexts, and GLFW makes a new one only with a new window. The workspace
/// holds nothing of GL, so the documents, their histories and the show all stay.
void MainLoop::recoverFromReset() {
  constexpr double longestReset = 20;
  constexpr double soonAgain = 60;
  // If resets keep coming, the scene itself is likely to be their cause.
  const bool repeats = sinceReset_ && sinceReset_->seconds() < soonAgain;
  const bool onGpu = workspace_.prefersGpu && !repeats;
  const std::optional<Placement> projected =
      projector_ ? std::optional(placementOf(projector_->handle())) : std::nullopt;
  projector_.reset();
  editor_.reset();
  for (sinceReset_.emplace(); !window_.reopen();) {
    if (sinceReset_->seconds() > longestReset) {
      throw Failure(
          "the graphics card was reset and has not come back; the next start offers your unsaved "
          "work");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
  }
  editor_.emplace(keptWorkspace_, hardware(), window_.display());
  workspace_.desktop = window_.desktop();
  workspace_.controls.requests.onGpu = workspace_.prefersGpu = onGpu;
  workspace_.notices.warn(
      repeats ? "The graphics card was reset again, so the scene goes on with the CPU."
              : "The graphics card was reset. Your work is as it was.");
  openOrCloseProjector();
  if (projector_ && projected) {
    place(projector_->handle(), *projected);
  }
}

}  // namespace ui

void runWindow(const WindowOptions& options) {
  // Scripts that drive the window from outside read the widgets' places from this file.
  const char* widgetFile = std::getenv("SPINDRIFT_WIDGETS");
  const auto widgets = widgetFile != nullptr ? std::make_unique<ui::WidgetMap>() : nullptr;
  std::string written;
  ui::MainLoop loop(options);
  while (!loop.workspace().window.quitting && (options.stop == nullptr || !*options.stop)) {
    loop.turn();
    if (widgets && widgets->text() != written) {
      writeFile(widgetFile, written = widgets->text());
    }
  }
}

}  // namespace spindrift
