#include "ui/widgets/names.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <utility>

namespace spindrift::ui {

namespace {

WidgetMap* listener = nullptr;
std::string scopeName;

}  // namespace

Id::Id(std::string_view name) : outerLength_(scopeName.size()) {
  ImGui::PushID(name.data(), name.data() + name.size());
  if (naming()) {
    scopeName.append(scopeName.empty() ? "" : "/").append(name);
  }
}

Id::~Id() {
  ImGui::PopID();
  scopeName.resize(outerLength_);
}

WidgetMap::WidgetMap() { listener = this; }

WidgetMap::~WidgetMap() { listener = nullptr; }

std::string WidgetMap::text() const {
  std::string lines;
  for (const Widget& widget : widgets_) {
    if (widget.visible) {
      lines += fmt::format("{:.0f} {:.0f} {}\n", (widget.low.x + widget.high.x) / 2,
                           (widget.low.y + widget.high.y) / 2, widget.name);
    }
  }
  return lines;
}

bool naming() { return listener != nullptr; }

void named(std::string_view name) {
  if (naming()) {
    named(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImGui::GetItemID());
  }
}

void named(std::string_view name, ImVec2 low, ImVec2 high, ImGuiID id) {
  if (!naming()) {
    return;
  }
  if (std::exchange(listener->frame_, ImGui::GetFrameCount()) != ImGui::GetFrameCount()) {
    listener->widgets_.clear();
  }
  const ImVec2 center((low.x + high.x) / 2, (low.y + high.y) / 2);
  const bool visible = id == 0 || ImGui::IsRectVisible(center, {center.x + 1, center.y + 1});
  listener->widgets_.push_back(
      {name.empty() ? scopeName : fmt::format("{}/{}", scopeName, name), low, high, visible, id});
}

}  // namespace spindrift::ui
