#include "ui/panel/layer_list.hpp"

#include <fmt/format.h>

#include "scene/artwork.hpp"
#include "scene/builtin.hpp"
#include "ui/core/show_edits.hpp"
#include "ui/panel/item_list.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

/// A layer that Add layer offers, followed by its sub-emitters.
struct ReadyLayer {
  std::vector<Layer> layers;

  std::string help;
  std::string_view starter;
};

const std::vector<ReadyLayer>& readyLayers() {
  static const std::vector<ReadyLayer> all = [] {
    std::vector<ReadyLayer> ready;
    for (const std::string_view name : starterNames()) {
      const Scene starter = starterScene(name);
      const bool hasParts = std::ranges::count_if(starter.layers, std::not_fn(isChild)) > 1;
      for (const Layer& layer : starter.layers) {
        if (!isChild(layer)) {
          const std::string part =
              hasParts ? fmt::format("\nThis adds only its {}.", layer.name) : "";
          ready.push_back({{layer}, starter.description + part, name});
          std::ranges::copy_if(
              starter.layers, std::back_inserter(ready.back().layers),
              [&](const Layer& child) { return child.emitter.from == layer.name; });
        }
      }
    }
    return ready;
  }();
  return all;
}

/// A layer shows its colours, after an arrow if it is a sub-emitter.
float drawLayerBadge(const Layer& layer, const Box& box) {
  const float left = box.low.x + (isChild(layer) ? em(1.1F) : em(0.1F));
  const float y = box.center().y;
  if (isChild(layer)) {
    drawIcon(*ImGui::GetWindowDrawList(), Icon::child, {box.low.x + em(0.45F), y - em(0.1F)},
             theme::faint);
  }
  drawRamp(layer.color.stops, {{left, y - em(0.33F)}, {left + em(0.66F), y + em(0.33F)}});
  return left + em(0.85F) - box.low.x;
}

float drawOverlayBadge(const Overlay& overlay, const Box& box) {
  drawIcon(*ImGui::GetWindowDrawList(), overlay.artwork.image.image ? Icon::image : Icon::text,
           {box.low.x + em(0.45F), box.center().y}, theme::quiet);
  return em(1.1F);
}

void scrollToRow(std::size_t row) {
  const float pitch = ImGui::GetFrameHeightWithSpacing();
  const float top = static_cast<float>(row) * pitch;
  ImGui::SetScrollY(
      std::min(std::max(ImGui::GetScrollY(), top + pitch - ImGui::GetWindowHeight()), top));
}

}  // namespace

void LayerList::addLayerMenu() {
  constexpr std::size_t columns = 4;
  const float width = std::min(em(8), ImGui::GetIO().DisplaySize.x / (columns + 1));
  for (std::size_t i = 0; i < readyLayers().size(); ++i) {
    const ReadyLayer& ready = readyLayers()[i];
    const std::string& name = ready.layers.front().name;
    if (i == pictures_.size()) {
      pictures_.emplace_back().upload(pictureOf(ready.starter));
    }
    if (i % columns != 0) {
      ImGui::SameLine();
    }
    if (tile(name, name, pictures_[i], width, false)) {
      workspace_.defer([this, &ready] { addLayers(workspace_, ready.layers); });
      ImGui::CloseCurrentPopup();
    }
    tooltip(ready.help);
  }
}

void LayerList::listLayers(Scene& scene) {
  Solo& solo = workspace_.document().solo;
  std::size_t& selected = workspace_.document().selection.layer;
  const auto soloButton = [&](const Layer& layer) {
    ImGui::PushStyleColor(ImGuiCol_Button, solo.has(layer) ? theme::keyed : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, solo.has(layer) ? theme::keyed : theme::line);
    ImGui::PushStyleColor(ImGuiCol_Text, solo.has(layer) ? theme::well : theme::quiet);
    if (ImGui::Button("S", {em(1.4F), 0})) {
      solo.toggle(layer);
    }
    named("Solo");
    ImGui::PopStyleColor(3);
    tooltip("Solo: show only this layer, and others that are solo");
  };
  itemList<Layer>(workspace_, scene.layers, selected,
                  {.ownerAt = [](std::size_t place) { return KeyOwner{place}; },
                   .shows = [&](const Layer& layer) { return solo.shows(layer); },
                   .badge = drawLayerBadge,
                   .help =
                       [](const Layer& layer) {
                         return isChild(layer) ? "A sub-emitter of " + layer.emitter.from
                                : layer.emitter.shape == kernel::emitText ? layer.emitter.text
                                                                          : "";
                       },
                   .extra = soloButton,
                   .extraEms = 1.4F});
  if (selected < scene.layers.size() &&
      std::exchange(revealed_, scene.layers[selected].id.number) !=
          scene.layers[selected].id.number) {
    scrollToRow(selected);
  }
}

void LayerList::listScenes() {
  const Id id("scenes");
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(1, static_cast<int>(room / em(5)));
  const float width = std::max(std::floor(room / static_cast<float>(columns) - gap), 1.0F);
  std::vector<std::string_view> names = galleryOrder();
  std::erase_if(names, [](auto name) { return categoryOf(name) > GalleryCategory::music; });
  std::ranges::stable_sort(names, std::greater(), categoryOf);
  for (int index = 0; const std::string_view name : names) {
    if (index++ % columns != 0) {
      ImGui::SameLine();
    }
    const std::string source(name);
    Texture& picture = scenePictures_[source];
    if (picture.id() == 0 && ImGui::IsRectVisible({width, width})) {
      picture.upload(pictureOf(name));
    }
    if (tile(source, name, picture, width, false) && workspace_.window.draggedScene.empty()) {
      workspace_.defer([this, source] { addCue(workspace_, source); });
    }
    if (isItemDragged()) {
      workspace_.window.draggedScene = source;
    }
    tooltip(ImGui::IsItemHovered() ? descriptionOf(name) + "\nA click adds it at the playhead."
                                   : "");
  }
}

void LayerList::listOverlays(Scene& scene) {
  std::size_t& selected = workspace_.document().selection.overlay;
  itemList<Overlay>(workspace_, scene.overlays, selected,
                    {.ownerAt = [](std::size_t place) { return KeyOwner{.overlay = place}; },
                     .badge = drawOverlayBadge,
                     .help = [](const Overlay& overlay) { return artworkOf(overlay).text; }});
  if (std::exchange(revealedOverlay_, selected) != selected) {
    scrollToRow(selected);
  }
}

void LayerList::backdropRow(const Scene& scene) {
  Selection& selection = workspace_.document().selection;
  ImGui::PushStyleColor(ImGuiCol_Button, selection.shown == Focus::backdrop
                                             ? theme::chosen
                                             : ImGui::GetColorU32(ImGuiCol_Button));
  if (button("Backdrop", scene.backdrop.file.video ? Icon::video : Icon::image, -1)) {
    selection.selectBackdrop();
    workspace_.window.tab = Tab::layers;
  }
  ImGui::PopStyleColor();
  tooltip(scene.backdrop.file.image ? scene.backdrop.file.path.filename().string()
                                    : "A photo or a video behind the particles");
}

void LayerList::draw(const Box& box, Scene& scene) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.5F)});
  docked("layers", box, 0, [&] {
    if (const auto mouse = dragEdge({{box.high.x - em(0.4F), box.low.y}, box.high})) {
      workspace_.settings.layout.layers = (mouse->x - box.low.x) / em(1);
    }
    const bool show = workspace_.playsShow();
    show ? text("Drag to the timeline", theme::quiet)
         : popup("kinds", button("Add layer…", Icon::add, -1), [&] { addLayerMenu(); });
    ImGui::Spacing();
    const float pitch = ImGui::GetFrameHeightWithSpacing();
    const float room = ImGui::GetContentRegionAvail().y - (show ? 1.0F : 2.0F) * pitch - em(0.9F);
    const float overlays = std::min(static_cast<float>(scene.overlays.size()) * pitch, room / 2);
    ImGui::BeginChild("list", {0, std::max(room - overlays, 1.0F)});
    show ? listScenes() : listLayers(scene);
    ImGui::EndChild();
    ImGui::Separator();
    if (overlays > 0) {
      ImGui::BeginChild("overlays",
                        {0, std::max(overlays - ImGui::GetStyle().ItemSpacing.y, 1.0F)});
      withId("overlays", [&] { listOverlays(scene); });
      ImGui::EndChild();
    }
    const bool adds = button("Add overlay…", Icon::add, -1);
    tooltip("A text or an image that stays sharp, and that particles can hit");
    popup("overlay kinds", adds, [&] {
      commandItem(workspace_, commandNamed("text-overlay"));
      commandItem(workspace_, commandNamed("image-overlay"));
    });
    show ? void() : backdropRow(scene);
  });
  ImGui::PopStyleVar();
}

}  // namespace spindrift::ui
