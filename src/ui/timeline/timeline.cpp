#include "ui/timeline/timeline.hpp"

#include <cmath>
#include <utility>

#include "scene/artwork.hpp"
#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

constexpr float paddingEms = 0.45F;
constexpr float barEms = 1.4F + 2 * paddingEms;
constexpr float rulerEms = 1.75F;
constexpr float songEms = 2.4F;
constexpr float cuesEms = 4.2F;
constexpr float rowEms = 1.35F;
constexpr float leastEms = 2 * barEms + rulerEms + rowEms;

std::string firstLineOfText(const Scene& scene, const KeyOwner& item) {
  const std::string words = (item.overlay ? artworkOf(scene.overlays[*item.overlay])
                                          : artworkOf(scene.layers[*item.layer].emitter))
                                .text;
  return words.substr(0, words.find('\n'));
}

bool isCramped(float windowHeight) { return windowHeight < em(30); }

}  // namespace

float Timeline::songHeight(float windowHeight) const {
  if (workspace_.playsShow()) {
    return std::floor(em(isCramped(windowHeight) ? songEms : cuesEms));
  }
  return followsSong(workspace_) && !isCramped(windowHeight) ? std::floor(em(songEms)) : 0;
}

float Timeline::height(float windowHeight) const {
  float ems = workspace_.settings.layout.timeline.at(curves_ ? 1 : 0);
  if (workspace_.playsShow() && !curves_) {
    // A show has few rows, and leaves the room to the picture.
    const std::size_t rows = workspace_.scene().overlays.size() + document().keys.channels().size();
    ems = std::min(ems, leastEms + rowEms * (static_cast<float>(rows) - 1));
  }
  const float wanted = std::max(std::min(em(ems), windowHeight * 0.6F), em(leastEms));
  return songHeight(windowHeight) +
         std::floor(workspace_.timelineFolded() ? em(barEms + rulerEms + paddingEms)
                    : isCramped(windowHeight)   ? std::min(wanted, em(leastEms + rowEms))
                                                : wanted);
}

TimeSpan Timeline::shownSpan() {
  const Scene& scene = workspace_.scene();
  // The span extends to a playhead that is paused past the end, but stays fixed during a drag.
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
      !(document().transport.scrubbing || bars_.dragging() || cues_.dragging())) {
    const double now = document().transport.paused ? document().keys.cursor().moment.seconds : 0;
    fittedEnd_ = now > lengthOf(scene) * 1.03 ? now : lengthOf(scene);
  }
  return document().timelineZoom.value_or(TimeSpan{-fittedEnd_ * 0.02, fittedEnd_ * 1.03});
}

void Timeline::zoomAndPan(const Box& area, const TimeAxis& axis, double frame) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool hovered = area.contains(io.MousePos) &&
                       ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  const bool grabbed = ImGui::IsMouseDown(ImGuiMouseButton_Middle) &&
                       area.contains(io.MouseClickedPos[ImGuiMouseButton_Middle]);
  const float zoom = hovered && !io.KeyShift ? io.MouseWheel : 0;
  const float pan = (grabbed ? io.MouseDelta.x : 0) +
                    (hovered ? (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * em(4) : 0);
  if (zoom == 0 && pan == 0) {
    return;
  }
  const double length = std::clamp(axis.shown.length() * std::pow(0.8, zoom), 4 * frame, 1e5);
  const double pivot = axis.timeAt(io.MousePos.x);
  const double from =
      pivot - (pivot - axis.shown.from) * length / axis.shown.length() - pan * axis.perUnit();
  const double start = std::max(from, -length * 0.02);
  document().timelineZoom = {start, start + length};
}

void Timeline::resizeByEdge(const Box& box) {
  if (const auto mouse = dragEdge({box.low, {box.high.x, box.low.y + em(paddingEms - 0.05F)}})) {
    const float ems = (box.high.y - mouse->y - songHeight(ImGui::GetIO().DisplaySize.y)) / em(1);
    workspace_.timelineFolded() = ems < leastEms - 1.5F;
    workspace_.settings.layout.timeline.at(curves_ ? 1 : 0) = std::max(ems, leastEms);
  }
}

void Timeline::modeButtons(const Box& corner) {
  bool& folded = workspace_.timelineFolded();
  ImGui::SetCursorScreenPos({corner.low.x, corner.low.y + em(0.15F)});
  for (const bool curves : {false, true}) {
    if (toggle(curves ? "Curve" : "Keys", !folded && curves == curves_,
               curves ? "The selected row as a curve (C)"
                      : "A row for each layer and each animated value (C)")) {
      folded = !folded && curves == curves_;
      curves_ = curves;
    }
    ImGui::SameLine(0, em(0.15F));
  }
  if (document().timelineZoom && corner.high.x - ImGui::GetCursorScreenPos().x > em(2.2F)) {
    if (button("Fit")) {
      document().timelineZoom.reset();
    }
    tooltip("Show the whole duration (Home)");
  }
}

Box Timeline::rowIn(const Box& box, std::size_t row) const {
  const float top = std::floor(box.low.y + (static_cast<float>(row) - scrolledRows_) * em(rowEms));
  return {{box.low.x, top}, {box.high.x, top + std::floor(em(rowEms))}};
}

std::vector<Timeline::Row> Timeline::listRows() const {
  const std::vector<Channel>& channels = document().keys.channels();
  std::vector<Row> rows;
  auto next = channels.begin();
  const auto addChannelsOf = [&](const KeyOwner& item) {
    for (; next != channels.end() && next->item == item; ++next) {
      rows.push_back({item, &*next});
    }
  };
  addChannelsOf({});
  for (const KeyOwner& item : itemsOf(workspace_.scene())) {
    rows.push_back({item});
    addChannelsOf(item);
  }
  return rows;
}

void Timeline::scrollRows(const Box& box, std::span<const Row> rows) {
  const float room = box.height() / em(rowEms);
  const auto reveal = [&](const auto& isWanted) {
    const auto row = static_cast<float>(std::ranges::find_if(rows, isWanted) - rows.begin());
    scrolledRows_ = std::min(std::max(scrolledRows_, row + 1 - room), row);
  };
  scrolledRows_ -= ImGui::IsItemHovered() ? ImGui::GetIO().MouseWheel : 0;
  const float grip = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left].x;
  if (isItemDragged() && grip > box.high.x - em(0.6F)) {
    scrolledRows_ += ImGui::GetIO().MouseDelta.y / box.height() * static_cast<float>(rows.size());
  }
  if (const Channel* active = document().keys.active();
      active != nullptr && std::exchange(revealedChannel_, active->id) != active->id) {
    reveal([&](const Row& row) { return row.channel == active; });
  }
  // An item that was selected by one of its own rows is in sight already.
  if (const KeyOwner item = document().selection.itemIn(workspace_.scene()); item != KeyOwner()) {
    const std::pair selected(nameOf(workspace_.scene(), item), item);
    if (std::exchange(revealedItem_, selected) != selected &&
        document().selection.focus != Focus::keys) {
      reveal([&](const Row& row) { return row.item == item; });
    }
  }
  scrolledRows_ =
      std::clamp(scrolledRows_, 0.0F, std::max(static_cast<float>(rows.size()) - room, 0.0F));
}

void Timeline::listNames(const Box& box, std::span<const Row> rows) {
  canvas("names", box);
  scrollRows(box, rows);
  Selection& selection = document().selection;
  KeyEditor& keys = document().keys;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(box.low, box.high, true);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [item, channel] = rows[i];
    Box row = rowIn(box, i);
    if (row.high.y <= box.low.y || row.low.y >= box.high.y) {
      continue;
    }
    const std::string& name =
        channel != nullptr ? channel->label : nameOf(workspace_.scene(), item);
    row.high.x -= em(0.6F);
    named(channel != nullptr ? channel->id : (item.overlay ? "names/overlay/" : "names/") + name,
          row.low, row.high);
    const bool hovered = row.contains(ImGui::GetMousePos()) && ImGui::IsItemHovered();
    if (hovered && ImGui::IsItemClicked()) {
      item != KeyOwner() ? selection.select(item) : void();
      if (channel != nullptr) {
        selection.focus = Focus::keys;
        keys.pickNone();
        keys.activate(*channel);
        keys.pickRow(*channel);
      }
    }
    tooltip(hovered && channel != nullptr ? channel->id : "");
    if (channel != nullptr && channel == keys.active()) {
      list.AddRectFilled(row.low, row.high, theme::line, em(0.2F));
    }
    row.low.x += em(channel != nullptr && item != KeyOwner() ? 1.1F : 0.35F);
    drawTextIn(row, name,
               channel != nullptr         ? theme::quiet
               : item == selection.item() ? theme::accent
                                          : theme::text);
    row.low.x += widthOf(name) + em(0.4F);
    drawTextIn(row, channel != nullptr ? channel->owner : firstLineOfText(workspace_.scene(), item),
               channel != nullptr ? theme::faint : theme::quiet);
  }
  if (const auto count = static_cast<float>(rows.size()); count * em(rowEms) > box.height()) {
    const float top = box.low.y + box.height() * scrolledRows_ / count;
    list.AddRectFilled(
        {box.high.x - em(0.45F), top},
        {box.high.x - em(0.15F), top + box.height() * box.height() / em(rowEms) / count},
        theme::faint, em(0.15F));
  }
  list.PopClipRect();
}

void Timeline::showRows(const Box& sheet, const TimeAxis& axis, std::span<const Row> rows) {
  std::vector<Lane> lanes;
  std::vector<BarRow> bars;
  const Channel* active = document().keys.active();
  const bool showsCurve = curves_ && active != nullptr;
  if (showsCurve) {
    lanes.emplace_back(*active, sheet, axis, Lane::Look::curves, canvas_.heldValues());
  }
  for (std::size_t i = 0; i < rows.size() && !showsCurve; ++i) {
    const Box row = rowIn(sheet, i);
    if (row.high.y <= sheet.low.y || row.low.y >= sheet.high.y) {
      continue;
    }
    if (rows[i].channel != nullptr) {
      lanes.emplace_back(*rows[i].channel, row, axis, Lane::Look::row);
    } else {
      bars.push_back({rows[i].item, row});
    }
  }
  canvas("sheet", sheet);
  ImGui::GetWindowDrawList()->PushClipRect(sheet.low, sheet.high, true);
  const bool onBar = bars_.update(bars, axis, workspace_);
  canvas_.update(axis, lanes, workspace_, !onBar);
  ImGui::GetWindowDrawList()->PopClipRect();
}

void Timeline::draw(const Box& box, Scene& scene) {
  const Scene& timed = workspace_.scene();
  document().keys.open(scene, document().edition(), workspace_.cursor());
  document().keys.follow(document().selection);
  const float left = box.low.x + em(0.6F);
  const float split = std::floor(left + std::clamp(box.width() * 0.21F, em(6.8F), em(15)));
  const float top = std::floor(box.low.y + em(barEms));
  const Box rulerBox{{split, top}, {box.high.x - em(0.3F), std::floor(top + em(rulerEms))}};
  const auto under = [](const Box& above, float height) {
    return Box{{above.low.x, above.high.y}, {above.high.x, above.high.y + height}};
  };
  const Box song = under(rulerBox, songHeight(ImGui::GetIO().DisplaySize.y));
  const Box sheet =
      under(song, workspace_.timelineFolded() ? 0 : box.high.y - em(barEms - 0.1F) - song.high.y);
  const TimeAxis axis{shownSpan(), rulerBox.low.x, rulerBox.high.x};

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(paddingEms)});
  docked("timeline", box, 0, [&] {
    transportBar(workspace_, scene);
    ImGui::NewLine();
    resizeByEdge(box);
    modeButtons({{left, top}, {split, rulerBox.high.y}});
    ImGui::NewLine();
    ImGui::BeginDisabled(document().take.has_value());
    ruler(rulerBox, axis, timed, document().transport);
    ImGui::EndDisabled();
    zoomAndPan({rulerBox.low, sheet.high}, axis, document().keys.cursor().frame);
    if (song.height() > 0 && timed.audio.song) {
      drawTextIn({{left + em(0.35F), song.low.y}, {split - em(0.5F), song.high.y}},
                 std::filesystem::path(timed.audio.file).filename().string(), theme::quiet);
      drawWaveform({{song.low.x, song.low.y + (workspace_.playsShow() ? em(1.25F) : 0)}, song.high},
                   axis, timed.audio);
    }
    if (workspace_.playsShow()) {
      drawTextIn({{left + em(0.35F), song.low.y}, {split, song.high.y}},
                 timed.audio.song ? "" : "Drop a song here", theme::quiet);
      cues_.draw(song, axis, workspace_);
    }
    if (sheet.height() > 0) {
      const std::vector<Row> rows = listRows();
      listNames({{left, sheet.low.y}, {split, sheet.high.y}}, rows);
      drawTimeGrid(sheet, axis, timed);
      showRows(sheet, axis, rows);
      ImGui::SetCursorScreenPos({left, sheet.high.y + em(paddingEms - 0.1F)});
      keyBar(workspace_);
    }
  });
  ImGui::PopStyleVar();
  drawPlayhead(rulerBox, sheet.high.y, axis, workspace_.cursor().moment.seconds);
}

}  // namespace spindrift::ui
