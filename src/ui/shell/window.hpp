#pragma once

#include <deque>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/size.hpp"
#include "gl/context.hpp"
#include "gl/seat.hpp"
#include "ui/shell/window_options.hpp"

struct GLFWwindow;

namespace spindrift::ui {

/// A key going down or up, or a character typed.
struct KeyEvent {
  int key = 0;
  int scancode = 0;
  int action = 0;
  int modifiers = 0;
  unsigned character = 0;
};

/// The GLFW window and its OpenGL context.
class Window {
 public:
  Window(Size size, const ShowOptions& show, const std::optional<gl::Card>& card);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] GLFWwindow* handle() const { return handle_; }
  [[nodiscard]] const gl::Driver& driver() const { return driver_; }
  /// It must not outlive the window.
  [[nodiscard]] std::unique_ptr<gl::SharedContext> makeSharedContext() const;

  /// Empty while minimised.
  [[nodiscard]] Size framebufferSize() const;
  /// Framebuffer pixels to one of the window's own units.
  [[nodiscard]] float pixelDensity() const;
  /// How much to enlarge the panel, in the window's own units.
  [[nodiscard]] float uiScale() const;
  /// The most frames a second worth drawing.
  [[nodiscard]] double fastestRate() const;
  /// In the window's own units, from its top left corner.
  [[nodiscard]] glm::dvec2 cursor() const;
  [[nodiscard]] bool hovered() const;
  [[nodiscard]] bool fullscreen() const;

  void hide();
  void toggleFullscreen();
  void setTitle(const std::string& title);

  /// Handles pending events, waiting up to `seconds` for one. Returns whether any came.
  static bool waitForEvents(double seconds);
  /// Takes over the key callbacks, which Dear ImGui has installed for itself.
  void listenForKeys();
  /// The key events for one frame. A key's release waits for the frame after its press, or a slow
  /// frame would miss both.
  std::vector<KeyEvent> takeKeys();
  std::vector<std::string> takeDrops() { return std::exchange(drops_, {}); }
  [[nodiscard]] bool hasInput() const { return !keys_.empty() || !drops_.empty(); }
  bool takeCloseRequest();
  void swap();

 private:
  void open(Size size, const std::optional<gl::Card>& card);

  std::optional<gl::Offload> offload_;
  GLFWwindow* handle_ = nullptr;
  gl::Driver driver_;
  ShowOptions show_;
  glm::ivec2 windowedAt_{80, 80};
  Size windowedSize_;
  std::string title_;
  std::deque<KeyEvent> keys_;
  std::vector<std::string> drops_;
};

}  // namespace spindrift::ui
