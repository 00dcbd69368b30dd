#pragma once

#include <map>
#include <string>

#include "ui/player/texture.hpp"
#include "ui/shell/gui.hpp"

namespace spindrift::ui {

/// Where things go on the screen, in its pixels.
struct ScreenPlan {
  struct Picture {
    const Texture* texture;
    PixelRect onto;
    float opacity = 1;
  };

  Size size;
  PixelRect stage;
  std::vector<Picture> pictures;  ///< Each over the one before, and cut off at the stage's edge.
  std::map<std::string, PixelRect> docked;
  float darkness = 0;  ///< Of the stage.
};

/// Puts the pictures and the controls on the screen. The docked panels seldom change and are slow
/// for a software driver to draw, so they are kept in a texture.
class ScreenPainter {
 public:
  void paint(const ScreenPlan& plan, std::vector<ImDrawList*> lists, GLuint framebuffer);

 private:
  void blend(const Texture* texture, const PixelRect& onto, int height, float opacity);
  void paintStage(const ScreenPlan& plan);

  gl::Handle program_;
  gl::Handle vertices_;
  Texture docked_;
  std::map<std::string, std::string>
      sources_;  ///< Each panel's last draw data, to detect a change.
};

}  // namespace spindrift::ui
