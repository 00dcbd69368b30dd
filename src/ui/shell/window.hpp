#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/size.hpp"
#include "gl/card_location.hpp"
#include "gl/context.hpp"
#include "ui/core/desktop.hpp"
#include "ui/shell/input.hpp"
#include "ui/shell/native_window.hpp"
#include "ui/shell/window_options.hpp"

struct GLFWcursor;
struct GLFWwindow;

namespace spindrift::ui {

/// From the arguments of GLFW's callback.
KeyEvent keyEventOf(int key, int scancode, int action, int modifiers);

/// The GLFW window and its OpenGL context.
class Window {
 public:
  Window(Size size, const ScreenOptions& screen, const std::optional<gl::Card>& card);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] const gl::Driver& driver() const { return driver_; }
  /// The context must not outlive the window.
  [[nodiscard]] std::unique_ptr<gl::SharedContext> makeSharedContext() const;

  [[nodiscard]] Display display() const;
  /// The most frames a second worth drawing.
  [[nodiscard]] double fastestRate() const;

  [[nodiscard]] GLFWwindow* handle() const { return handle_; }
  [[nodiscard]] Desktop desktop() const;
  void setWaitsForDisplay(bool waits);

  /// Replaces the window by one with a new context, in the same place. The old context's objects
  /// must be gone. Returns false if the driver gives none.
  bool reopen();
  void hide();
  void toggleFullscreen();
  void setTitle(const std::string& title);
  void setCursor(Cursor cursor);

  /// As NativeWindow::handleEvents(). Returns whether an event ended the wait.
  static bool waitForEvents(double seconds, const std::function<void()>& whileHeld);
  InputQueue& input() { return input_; }
  void drop(std::string path) { drops_.push_back(std::move(path)); }
  std::vector<std::string> takeDrops() { return std::exchange(drops_, {}); }
  [[nodiscard]] bool hasInput() const { return !input_.empty() || !drops_.empty(); }
  bool takeCloseRequest();
  void swap();

 private:
  void open(Size size, const std::optional<gl::Card>& card);
  void setUp();
  void installCallbacks();
  [[nodiscard]] bool fullscreen() const;

  std::optional<gl::Offload> offload_;
  GLFWwindow* handle_ = nullptr;
  std::optional<NativeWindow> native_;
  gl::Driver driver_;
  ScreenOptions screen_;
  bool waits_ = true;
  glm::ivec2 windowedAt_{80, 80};
  Size windowedSize_;
  std::string title_;
  Cursor cursor_ = Cursor::arrow;
  std::map<Cursor, GLFWcursor*> cursors_;
  InputQueue input_;
  std::vector<std::string> drops_;
};

}  // namespace spindrift::ui
