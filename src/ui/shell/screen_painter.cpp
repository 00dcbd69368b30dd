#include "ui/shell/screen_painter.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

#include "ui/shell/gui.hpp"

namespace spindrift::ui {

namespace {

/// The panel has no backdrop of its own: a software driver clears far faster than it blends.
void clearRows(Size fromBottom) {
  const ImVec4 color = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, fromBottom.width, fromBottom.height);
  glClearColor(color.x, color.y, color.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

template <class T>
std::string_view bytesOf(const ImVector<T>& values) {
  return {reinterpret_cast<const char*>(values.Data), values.Size * sizeof(T)};
}

/// The vertices and commands of each list that reaches past `edge`.
std::string sourceBeyond(const ImDrawData& data, float edge) {
  std::string source;
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    if (std::any_of(list.VtxBuffer.begin(), list.VtxBuffer.end(),
                    [edge](const ImDrawVert& vertex) { return vertex.pos.x > edge; })) {
      source.append(bytesOf(list.VtxBuffer)).append(bytesOf(list.CmdBuffer));
    }
  }
  return source;
}

void clipTo(ImDrawData& data, float edge) {
  for (int i = 0; i < data.CmdListsCount; ++i) {
    for (ImDrawCmd& command : data.CmdLists[i]->CmdBuffer) {
      command.ClipRect.z = std::min(command.ClipRect.z, edge);
      command.ClipRect.x = std::min(command.ClipRect.x, command.ClipRect.z);
    }
  }
}

}  // namespace

void ScreenPainter::paint(const Texture& picture, Size stage, Size window) {
  ImGui::Render();
  ImDrawData& data = *ImGui::GetDrawData();
  const bool hasSide = stage.width < window.width;
  if (hasSide) {
    const float edge = static_cast<float>(stage.width) / data.FramebufferScale.x;
    std::string source =
        fmt::format("{}x{}", window.width, window.height) + sourceBeyond(data, edge);
    if (source != sideSource_) {
      sideSource_ = std::move(source);
      side_.drawInto(window);
      clearRows(window);
      Gui::draw(data);
    }
    clipTo(data, edge);
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glViewport(0, 0, window.width, window.height);
  clearRows({stage.width, std::max(window.height - (picture.id() != 0 ? stage.height : 0), 0)});
  picture.blit(stage, window);
  if (hasSide) {
    side_.blitColumnsFrom(stage.width);
  }
  Gui::draw(data);
}

}  // namespace spindrift::ui
