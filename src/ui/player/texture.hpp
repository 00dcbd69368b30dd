#pragma once

#include "gl/objects.hpp"
#include "image/image.hpp"
#include "sim/view.hpp"

namespace spindrift::ui {

/// Deletes the GL textures of all Textures that were destroyed or resized since the last call. They
/// wait for this because the frame's draw lists may still name them. Call it between frames.
void deleteRetiredTextures();

/// A picture on the window's context. It keeps to OpenGL 3.3, which is all that the cpu backend
/// asks of a driver.
class Texture {
 public:
  /// Takes an 8-bit image, and stores its channels in `order`. A software driver blits GL_BGRA, the
  /// window's own order, by plain copying.
  void upload(const Image& image, GLenum order = GL_RGBA);
  /// Takes a copy of the gpu backend's picture.
  void copy(GLuint integerTexture, Size size);

  /// Empty until it has been given a picture.
  [[nodiscard]] Image download() const;

  [[nodiscard]] GLuint id() const { return texture_.id(); }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.id(); }
  [[nodiscard]] Size size() const { return size_; }

  /// Stretches a picture over part of the draw framebuffer, which is `height` pixels high.
  void blit(const PixelRect& onto, int height) const;

  /// Binds it as the draw framebuffer. What is drawn there has its bottom row first.
  void drawInto(Size size);
  /// Copies part of such a drawing to the same place in the draw framebuffer.
  void blitPart(const PixelRect& part) const;

 private:
  void reshape(Size size, GLenum order);

  gl::Handle texture_;
  gl::Handle framebuffer_;
  Size size_;
  GLenum order_ = GL_NONE;
};

}  // namespace spindrift::ui
