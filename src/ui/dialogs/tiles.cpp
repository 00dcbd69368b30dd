#include "ui/dialogs/tiles.hpp"

#include <cmath>

#include "scene/builtin.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

bool drawTile(const Tile& tile, ImVec2 size, bool current) {
  ImGui::PushID(tile.target.c_str());
  const bool clicked = ImGui::InvisibleButton("tile", {size.x, size.y + em(1.7F)});
  named(tile.label);
  ImGui::PopID();
  const bool lit = ImGui::IsItemHovered() || current;
  const Box whole = Box::ofItem();
  const Box frame{whole.low, {whole.high.x, whole.low.y + size.y}};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(frame.low, frame.high, theme::well);
  drawImage(tile.picture.id(), frame.fitting(tile.picture.size()));
  list.AddRect(frame.low, frame.high, lit ? theme::accent : theme::line);
  drawTextIn({{whole.low.x, frame.high.y}, {whole.high.x, frame.high.y + em(1.4F)}}, tile.label,
             lit ? theme::accent : theme::text);
  tooltip(tile.help);
  return clicked;
}

}  // namespace

Tile builtinTile(std::string_view name, const Scene& scene) {
  Tile tile{std::string(name), std::string(name), scene.description, {}};
  tile.picture.upload(pictureOf(name));
  return tile;
}

std::optional<std::string> tileGrid(std::span<const Tile> tiles, std::string_view current) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(1, static_cast<int>(room / em(12)));
  const float width = std::max(std::floor(room / static_cast<float>(columns) - gap), em(1));
  std::optional<std::string> clicked;
  for (int place = 0; const Tile& tile : tiles) {
    if (place++ % columns != 0) {
      ImGui::SameLine();
    }
    if (drawTile(tile, {width, std::floor(width * 9 / 16)}, tile.target == current)) {
      clicked = tile.target;
    }
  }
  return clicked;
}

}  // namespace spindrift::ui
