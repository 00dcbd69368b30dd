#include "ui/shell/screen_painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gl/program.hpp"
#include "ui/widgets/widgets.hpp"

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

void within(const PixelRect& area, int height, const Body& drawing) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.corner.x, height - area.end().y, area.size.width, area.size.height);
  drawing();
  glDisable(GL_SCISSOR_TEST);
}

void clearTo(ImU32 color) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
  glClearColor(parts.x, parts.y, parts.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

template <class T>
std::string_view bytesOf(const ImVector<T>& values) {
  return {reinterpret_cast<const char*>(values.Data), values.Size * sizeof(T)};
}

}  // namespace

/// Blends a picture over the framebuffer, which is `height` pixels high. Without one, it darkens.
void ScreenPainter::blend(const Texture* texture, const PixelRect& onto, int height,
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
  glUseProgram(0);  // ImGui restores the program that it finds, even one that has been deleted.
  glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

void ScreenPainter::paintStage(const ScreenPlan& plan) {
  if (plan.pictures.empty() || plan.pictures.front().onto != plan.stage) {
    clearTo(plan.docked.empty() ? IM_COL32_BLACK : theme::well);
  }
  for (const auto& [texture, onto, opacity] : plan.pictures) {
    opacity < 1 ? blend(texture, onto, plan.size.height, opacity)
                : texture->blit(onto, plan.size.height);
  }
  if (plan.darkness > 0) {
    blend(nullptr, plan.stage, plan.size.height, plan.darkness);
  }
}

void ScreenPainter::paint(const ScreenPlan& plan, std::vector<ImDrawList*> lists,
                          GLuint framebuffer) {
  const Size size = plan.size;
  for (const auto& [name, area] : plan.docked) {
    std::vector<ImDrawList*> own;
    std::string source = fmt::format("{} {} {} {} {} {}", size.width, size.height, area.corner.x,
                                     area.corner.y, area.size.width, area.size.height);
    for (ImDrawList*& list : lists) {
      if (isDockedAs(*list, name)) {
        source.append(bytesOf(list->VtxBuffer)).append(bytesOf(list->CmdBuffer));
        own.push_back(std::exchange(list, nullptr));
      }
    }
    std::erase(lists, nullptr);
    if (source != sources_[name]) {
      sources_[name] = std::move(source);
      docked_.drawInto(size);
      within(area, size.height, [] { clearTo(theme::panel); });
      Gui::draw(own);
    }
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, size.width, size.height);
  for (const auto& [name, area] : plan.docked) {
    docked_.blitPart(area);
  }
  within(plan.stage, size.height, [&] { paintStage(plan); });
  if (!lists.empty()) {
    Gui::draw(lists);
  }
}

}  // namespace spindrift::ui
