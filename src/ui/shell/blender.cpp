#include "ui/shell/blender.hpp"

#include "gl/program.hpp"

namespace spindrift::ui {

namespace {

constexpr const char* vertexShader = R"(#version 330 core
out vec2 place;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  place = vec2(corner.x, 1.0 - corner.y);
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
})";

constexpr const char* fragmentShader = R"(#version 330 core
uniform sampler2D picture;
in vec2 place;
out vec4 color;
void main() { color = texture(picture, place); })";

}  // namespace

void TextureBlender::blend(const Texture* texture, const PixelRect& onto, int height,
                           float opacity) {
  if (program_.id() == 0) {
    const std::array<gl::ShaderSource, 2> sources{
        {{GL_VERTEX_SHADER, vertexShader}, {GL_FRAGMENT_SHADER, fragmentShader}}};
    program_ = gl::makeProgram("blender", sources);
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    vertices_ = gl::Handle(name, [](GLuint old) { glDeleteVertexArrays(1, &old); });
  }
  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  glViewport(onto.corner.x, height - onto.end().y, onto.size.width, onto.size.height);
  glUseProgram(program_.id());
  glBindVertexArray(vertices_.id());
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture != nullptr ? texture->id() : 0);
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendColor(0, 0, 0, opacity);
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_BLEND);
  glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

}  // namespace spindrift::ui
