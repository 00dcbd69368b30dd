#include "ui/screen.hpp"

#include <imgui.h>

namespace spindrift::ui {

void Texture::reshape(Size size, GLenum order) {
  if (size == size_ && order == order_) {
    return;
  }
  size_ = size;
  order_ = order;
  GLuint name = 0;
  glGenTextures(1, &name);
  texture_ = gl::Handle(name, [](GLuint old) { glDeleteTextures(1, &old); });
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

void Texture::blit(Size area, Size window) const {
  if (size_.area() > 0) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
    glBlitFramebuffer(0, 0, size_.width, size_.height, 0, window.height, area.width,
                      window.height - area.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
}

void beginScreen(Size window) {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glViewport(0, 0, window.width, window.height);
  // The panel has no backdrop of its own: a software driver clears far faster than it blends.
  const ImVec4 color = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(color.x, color.y, color.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace spindrift::ui
