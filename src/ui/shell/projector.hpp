#pragma once

#include "ui/player/texture.hpp"
#include "ui/shell/window.hpp"

namespace spindrift::ui {

/// A second window, which shows a picture and nothing else. F fills its screen, and other keys go
/// to the first window.
class Projector {
 public:
  Projector(Window& first, const ScreenOptions& screen);
  Projector(const Projector&) = delete;
  Projector& operator=(const Projector&) = delete;
  ~Projector();

  [[nodiscard]] GLFWwindow* handle() const { return handle_; }
  /// While it is minimised, this is the size that it had.
  [[nodiscard]] Size size();
  [[nodiscard]] bool closed() const;
  /// Shows a drawing of its size, which was made on the first window's context.
  void present(const Texture& drawing);

 private:
  void takeKey(const KeyEvent& event);

  Window& first_;
  GLFWwindow* handle_ = nullptr;
  std::optional<NativeWindow> native_;
  Size size_;
  bool wantsToFill_ = false;
  GLuint reader_ = 0;  ///< A framebuffer on the projector's context, and destroyed with it.
  glm::ivec2 windowedAt_{120, 120};
};

}  // namespace spindrift::ui
