#pragma once

#include <string>

#include "ui/shell/texture.hpp"

namespace spindrift::ui {

/// Puts the picture and the controls on the screen. What lies right of the stage seldom changes and
/// is slow for a software driver to draw, so it is kept in a texture.
class ScreenPainter {
 public:
  /// Ends Dear ImGui's frame. The stage is the window's top left corner.
  void paint(const Texture& picture, Size stage, Size window);

 private:
  Texture side_;
  std::string sideSource_;  ///< All that side_ was drawn from.
};

}  // namespace spindrift::ui
