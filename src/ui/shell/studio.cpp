#include <cstdlib>
#include <utility>

#include "base/file.hpp"
#include "ui/shell/editor.hpp"
#include "ui/shell/frame_clock.hpp"
#include "ui/shell/projector.hpp"
#include "ui/widgets/names.hpp"

namespace spindrift {

namespace ui {

namespace {

constexpr Size defaultSize{1280, 720};

/// Keeps the widgets' places in the file that SPINDRIFT_WIDGETS names, for scripts that drive the
/// window from outside.
class WidgetFile {
 public:
  explicit WidgetFile(const char* path) : path_(path) {}

  void update() {
    if (std::string text = map_.text(); text != written_) {
      writeFile(path_, text);
      written_ = std::move(text);
    }
  }

 private:
  std::filesystem::path path_;
  WidgetMap map_;
  std::string written_;
};

/// The window's loop: input, then the scene, then a frame.
class Studio {
 public:
  explicit Studio(const WindowOptions& options)
      : window_(options.size.value_or(defaultSize), options.show, options.card),
        editor_(options,
                {window_.driver(), [this] { return window_.makeSharedContext(); }, options.cpu,
                 options.backend},
                window_.display()),
        show_(options.show),
        stop_(options.stop) {
    if (const char* path = std::getenv("SPINDRIFT_WIDGETS")) {
      widgets_.emplace(path);
    }
  }

  void run() {
    Session& session = editor_.session();
    while (!editor_.wishes().quit && (stop_ == nullptr || !*stop_)) {
      const bool stirred = Window::waitForEvents(clock_.rest());
      editor_.upkeep();
      if (window_.takeCloseRequest()) {
        editor_.perform(Action::quit);
      }
      const Display display = window_.display();
      if (clock_.takeFrame({stirred || window_.hasInput() || editor_.working(),
                            display.pixels != Size() || projector_, editor_.exporting()})) {
        frame(display);
      } else if (display.pixels == Size()) {
        respond(display);
        editor_.advance();
      }
    }
    session.endRecording();
    if (editor_.wishes().quit || !session.document().unsaved() || session.setAside()) {
      session.discardUnsaved();
    }
    session.rig.hush();
    projector_.reset();
    window_.hide();
    if (session.settings != loadSettings()) {
      session.notices.attempt([&] { saveSettings(session.settings); });
    }
  }

 private:
  void respond(const Display& display) {
    constexpr double longest = 0.05;
    for (const std::string& path : window_.takeDrops()) {
      editor_.openFile(path);
    }
    const Stopwatch watch;
    do {
      editor_.respond(display, window_.input().takeFrame(), sinceResponse_.lap());
    } while (window_.hasInput() && watch.seconds() < longest);
  }

  void openOrCloseProjector() {
    Session& session = editor_.session();
    session.projecting &= !projector_ || !projector_->closed();
    if (session.projecting && !projector_) {
      session.projecting = session.notices.attempt([&] { projector_.emplace(window_, show_); });
    } else if (!session.projecting) {
      projector_.reset();
    }
    editor_.projectAt(projector_ ? std::optional(projector_->size()) : std::nullopt);
  }

  void frame(const Display& display) {
    respond(display);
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
    if (widgets_) {
      widgets_->update();
    }
    if (std::exchange(editor_.wishes().otherScreenMode, false)) {
      window_.toggleFullscreen();
    }
    const int limit = editor_.session().frameLimit;
    clock_.pace(std::min<double>(limit > 0 ? limit : maxFrameRate, window_.fastestRate()));
  }

  Window window_;
  Editor editor_;
  ShowOptions show_;
  std::optional<Projector> projector_;
  const std::atomic<bool>* stop_;
  FrameClock clock_;
  Stopwatch sinceResponse_;
  std::optional<WidgetFile> widgets_;
};

}  // namespace

}  // namespace ui

void runWindow(const WindowOptions& options) { ui::Studio(options).run(); }

}  // namespace spindrift
