#include "ui/shell/screen_painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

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

void ScreenPainter::paintStage(const ScreenPlan& plan) {
  if (plan.pictures.empty() || plan.pictures.front().onto != plan.stage) {
    clearTo(plan.docked.empty() ? IM_COL32_BLACK : theme::well);
  }
  for (const auto& [texture, onto, opacity] : plan.pictures) {
    opacity < 1 ? blender_.blend(texture, onto, plan.size.height, opacity)
                : texture->blit(onto, plan.size.height);
  }
  if (plan.darkness > 0) {
    blender_.blend(nullptr, plan.stage, plan.size.height, plan.darkness);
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
