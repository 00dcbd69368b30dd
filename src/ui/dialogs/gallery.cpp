#include "ui/dialogs/gallery.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "cpu/cpu_backend.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "sim/simulation.hpp"
#include "ui/shell/gui.hpp"

namespace spindrift::ui {

namespace {

constexpr Size thumbnailSize{320, 180};
constexpr std::int64_t mostInThumbnail = 60'000;

Image thumbnailOf(const std::string& name, const std::atomic<bool>& cancelled) {
  Scene scene = builtinScene(name);
  scene = withCount(scene, std::min(sharedCount(scene), mostInThumbnail));
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  backend->stopWhen(&cancelled);
  Simulation(*backend, scene, {thumbnailSize}).show({tickAt(scene, scene.poster)});
  return backend->picture();
}

}  // namespace

void Gallery::renderNext() {
  if (job_.valid() && job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    try {
      entries_[rendered_++].thumbnail.upload(job_.get());
    } catch (const Failure&) {
      // With memory short, the scene is offered by its name alone.
    }
  }
  if (!job_.valid() && rendered_ < entries_.size()) {
    job_ =
        std::async(std::launch::async, thumbnailOf, entries_[rendered_].name, std::cref(closing_));
  }
}

std::optional<std::string> Gallery::draw(std::string_view current) {
  if (entries_.empty()) {
    for (const std::string_view name : builtinSceneNames()) {
      entries_.push_back({std::string(name), builtinScene(name).description, {}});
    }
  }
  renderNext();

  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(1, static_cast<int>(room / em(12)));
  const float width = std::max(room / static_cast<float>(columns) - gap, em(1));
  const ImVec2 size(width, width * thumbnailSize.height / thumbnailSize.width);
  std::optional<std::string> picked;
  for (int place = 0; const Entry& entry : entries_) {
    if (place++ % columns != 0) {
      ImGui::SameLine();
    }
    if (ImGui::InvisibleButton(entry.name.c_str(), {size.x, size.y + em(1.6F)})) {
      picked = entry.name;
    }
    const bool lit = ImGui::IsItemHovered() || entry.name == current;
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high(low.x + size.x, low.y + size.y);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (entry.thumbnail.id() != 0) {
      // ImTextureID is a pointer in some releases and an integer in others.
      list.AddImage((ImTextureID)std::uintptr_t{entry.thumbnail.id()}, low, high);  // NOLINT
    }
    list.AddRect(low, high, lit ? theme::accent : ImGui::GetColorU32(ImGuiCol_Border));
    list.AddText({low.x, high.y + em(0.15F)}, lit ? theme::accent : theme::text,
                 entry.name.c_str());
    tooltip(entry.description);
  }
  return picked;
}

}  // namespace spindrift::ui
