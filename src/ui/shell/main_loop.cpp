#include "ui/shell/main_loop.hpp"

#include <cstdlib>

#include "base/file.hpp"
#include "ui/core/files.hpp"
#include "ui/core/recording.hpp"
#include "ui/widgets/names.hpp"

namespace spindrift {

namespace ui {

MainLoop::MainLoop(const WindowOptions& options)
    : window_(options.size.value_or(Size{1280, 720}), options.show, options.card),
      editor_(options,
              {window_.driver(), [this] { return window_.makeSharedContext(); }, options.cpu,
               options.backend},
              window_.display()),
      show_(options.show) {}

MainLoop::~MainLoop() {
  workspace_.notices.attempt([this] { endTake(workspace_); });
  workspace_.live.stopSong();
  projector_.reset();
  window_.hide();
  if (workspace_.settings != loadSettings()) {
    workspace_.notices.attempt([this] { saveSettings(workspace_.settings); });
  }
}

void MainLoop::turn(double inputSeconds) {
  const bool woken = Window::waitForEvents(clock_.rest());
  editor_.update();
  const Display display = window_.display();
  const bool minimised = workspace_.window.minimised = display.pixels == Size();
  if (window_.takeCloseRequest()) {
    run(workspace_, "quit");
  }
  const bool draws =
      clock_.takeFrame({woken || window_.hasInput() || editor_.working(), !minimised || projector_,
                        workspace_.document().exporting.running()});
  if (draws || minimised) {
    respond(display, inputSeconds);
    draws ? frame() : editor_.advance();
  }
}

void MainLoop::respond(const Display& display, double inputSeconds) {
  for (const std::string& path : window_.takeDrops()) {
    workspace_.notices.attempt([&] { openFile(workspace_, path); });
  }
  const Stopwatch watch;
  do {
    editor_.respond(display, window_.input().takeFrame(), sinceResponse_.lap());
  } while (window_.hasInput() && watch.seconds() < inputSeconds && !workspace_.window.quitting);
}

void MainLoop::openOrCloseProjector() {
  bool& projecting = workspace_.window.projecting;
  projecting = projecting && !(projector_ && projector_->closed());
  if (projecting && !projector_) {
    projecting = workspace_.notices.attempt([this] { projector_.emplace(window_, show_); });
  } else if (!projecting) {
    projector_.reset();
  }
  editor_.projectAt(projector_ ? std::optional(projector_->size()) : std::nullopt);
}

void MainLoop::frame() {
  window_.setTitle(editor_.title());
  window_.setCursor(Gui::cursor());
  openOrCloseProjector();
  editor_.advance();
  if (projector_) {
    projector_->present(editor_.paintProjection());
  }
  editor_.paint(0);
  gl::throwOnError("drawing the window");
  window_.swap();
  if (std::exchange(workspace_.window.wantsOtherScreenMode, false)) {
    window_.toggleFullscreen();
  }
  const int limit = workspace_.window.frameLimit;
  clock_.pace(std::min<double>(limit > 0 ? limit : maxFrameRate, window_.fastestRate()));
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
