#include "ui/player/texture.hpp"

namespace spindrift::ui {

namespace {

std::vector<GLuint> retiredTextures;

}  // namespace

void deleteRetiredTextures() {
  glDeleteTextures(static_cast<GLsizei>(retiredTextures.size()), retiredTextures.data());
  retiredTextures.clear();
}

void Texture::reshape(Size size, GLenum order) {
  if (size == size_ && order == order_) {
    return;
  }
  size_ = size;
  order_ = order;
  GLuint name = 0;
  glGenTextures(1, &name);
  texture_ = gl::Handle(name, [](GLuint old) { retiredTextures.push_back(old); });
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, order == GL_RGBA ? GL_RGBA8 : GL_RGBA, size.width, size.height, 0,
               order, GL_UNSIGNED_BYTE, nullptr);

  glGenFramebuffers(1, &name);
  framebuffer_ = gl::Handle(name, [](GLuint old) { glDeleteFramebuffers(1, &old); });
  glBindFramebuffer(GL_READ_FRAMEBUFFER, name);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, id(), 0);
}

void Texture::upload(const Image& image, GLenum order) {
  reshape(image.size, order);
  glBindTexture(GL_TEXTURE_2D, id());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  image.bytes.data());
}

void Texture::copy(GLuint integerTexture, Size size) {
  reshape(size, GL_RGBA);
  glCopyImageSubData(integerTexture, GL_TEXTURE_2D, 0, 0, 0, 0, id(), GL_TEXTURE_2D, 0, 0, 0, 0,
                     size.width, size.height, 1);
}

Image Texture::download() const {
  Image image(size_);
  if (size_.area() > 0) {
    glBindTexture(GL_TEXTURE_2D, id());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.bytes.data());
  }
  return image;
}

void Texture::blit(const PixelRect& onto, int height) const {
  if (size_.area() > 0) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
    glBlitFramebuffer(0, 0, size_.width, size_.height, onto.corner.x, height - onto.corner.y,
                      onto.end().x, height - onto.end().y, GL_COLOR_BUFFER_BIT,
                      onto.size.width < size_.width ? GL_LINEAR : GL_NEAREST);
  }
}

void Texture::drawInto(Size size) {
  reshape(size, GL_BGRA);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
}

void Texture::blitPart(const PixelRect& part) const {
  const glm::ivec2 low(part.corner.x, size_.height - part.end().y);
  const glm::ivec2 high(part.end().x, size_.height - part.corner.y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
  glBlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

}  // namespace spindrift::ui
