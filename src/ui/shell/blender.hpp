#pragma once

#include "ui/player/texture.hpp"

namespace spindrift::ui {

/// Lays a picture, or black, over what is being drawn into, which is `height` pixels high.
class TextureBlender {
 public:
  /// Without a texture, it darkens.
  void blend(const Texture* texture, const PixelRect& onto, int height, float opacity);

 private:
  gl::Handle program_;
  gl::Handle vertices_;
};

}  // namespace spindrift::ui
