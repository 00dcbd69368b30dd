#include "ui/timeline/timeline.hpp"

#include <cmath>
#include <utility>

#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

constexpr float paddingEms = 0.45F;
constexpr float barEms = 1.4F + 2 * paddingEms;
constexpr float rulerEms = 1.75F;
constexpr float songEms = 2.4F;
constexpr float rowEms = 1.35F;
constexpr float leastEms = 2 * barEms + rulerEms + rowEms;

bool isCramped(float windowHeight) { return windowHeight < em(30); }

}  // namespace

float Timeline::songHeight(float windowHeight) const {
  return followsSong(workspace_) && !isCramped(windowHeight) ? std::floor(em(songEms)) : 0;
}

float Timeline::phasesHeight(float windowHeight) const {
  const bool any = layerWithPhases(workspace_.scene(), 0) != nullptr;
  return any && !folded_ && !isCramped(windowHeight) ? std::floor(em(rowEms)) : 0;
}

float Timeline::height(float windowHeight) const {
  const float wanted =
      std::max(std::min(em(ems_.at(curves_ ? 1 : 0)), windowHeight * 0.6F), em(leastEms));
  const bool cramped = isCramped(windowHeight);
  return songHeight(windowHeight) + phasesHeight(windowHeight) +
         std::floor(folded_   ? em(barEms + rulerEms + paddingEms)
                    : cramped ? std::min(wanted, em(leastEms + rowEms))
                              : wanted);
}

TimeSpan Timeline::shownSpan() {
  const Scene& scene = workspace_.scene();
  // The span extends to a playhead that is paused past the end, but stays fixed during a scrub.
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || !document().transport.scrubbing) {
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

void Timeline::dragEdge(const Box& box) {
  canvas("edge", {box.low, {box.high.x, box.low.y + em(paddingEms - 0.05F)}});
  hoverCursor(ImGuiMouseCursor_ResizeNS);
  if (isItemDragged()) {
    const float ems = (box.high.y - ImGui::GetMousePos().y) / em(1);
    folded_ = ems < leastEms - 1.5F;
    ems_.at(curves_ ? 1 : 0) = std::max(ems, leastEms);
  }
}

void Timeline::modeButtons(const Box& corner) {
  ImGui::SetCursorScreenPos({corner.low.x, corner.low.y + em(0.15F)});
  for (const bool curves : {false, true}) {
    if (toggle(curves ? "Curve" : "Keys", !folded_ && curves == curves_,
               curves ? "The selected row as a curve (C)" : "A row for each animated value (C)")) {
      folded_ = !folded_ && curves == curves_;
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

void Timeline::listNames(const Box& box) {
  const std::vector<Channel>& channels = document().keys.channels();
  const auto count = static_cast<float>(channels.size());
  const float room = box.height() / em(rowEms);
  canvas("names", box);
  scrolledRows_ -= ImGui::IsItemHovered() ? ImGui::GetIO().MouseWheel : 0;
  if (const Channel* active = document().keys.active();
      active != nullptr && std::exchange(revealed_, active->id) != active->id) {
    const auto row = static_cast<float>(active - channels.data());
    scrolledRows_ = std::min(std::max(scrolledRows_, row + 1 - room), row);
  }
  scrolledRows_ = std::clamp(scrolledRows_, 0.0F, std::max(count - room, 0.0F));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(box.low, box.high, true);
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const Channel& channel = channels[i];
    Box row = rowIn(box, i);
    if (row.high.y < box.low.y || row.low.y > box.high.y) {
      continue;
    }
    named(channel.id, row.low, row.high);
    if (row.contains(ImGui::GetMousePos()) && ImGui::IsItemHovered()) {
      tooltip(channel.id);
      if (ImGui::IsItemClicked()) {
        document().keys.activate(channel);
        document().keys.pickNone();
        document().keys.pickRow(channel);
        document().selection.layer = channel.layer.value_or(document().selection.layer);
      }
    }
    if (&channel == document().keys.active()) {
      list.AddRectFilled(row.low, {row.high.x - em(0.4F), row.high.y}, theme::line, em(0.2F));
    }
    row = {{row.low.x + em(0.35F), row.low.y}, {row.high.x - em(0.5F), row.high.y}};
    drawTextIn(row, channel.label, theme::text);
    row.low.x += widthOf(channel.label) + em(0.4F);
    drawTextIn(row, channel.owner, theme::quiet);
  }
  if (count > room) {
    const float top = box.low.y + box.height() * scrolledRows_ / count;
    list.AddRectFilled({box.high.x - em(0.3F), top},
                       {box.high.x - em(0.1F), top + box.height() * room / count}, theme::faint);
  }
  list.PopClipRect();
}

void Timeline::showKeys(const Box& sheet, const TimeAxis& axis) {
  std::vector<Lane> lanes;
  for (std::size_t i = 0; i < document().keys.channels().size(); ++i) {
    const Channel& channel = document().keys.channels()[i];
    const Box row = rowIn(sheet, i);
    if (curves_ && &channel == document().keys.active()) {
      lanes.emplace_back(channel, sheet, axis, Lane::Look::curves, canvas_.heldValues());
    } else if (!curves_ && row.high.y > sheet.low.y && row.low.y < sheet.high.y) {
      lanes.emplace_back(channel, row, axis, Lane::Look::row);
    }
  }
  canvas_.update(sheet, axis, lanes, workspace_);
  if (document().keys.channels().empty()) {
    drawTextIn({{sheet.low.x + em(1.2F), sheet.low.y}, sheet.high},
               "Nothing is animated yet. Click the diamond beside a value.", theme::quiet);
  }
}

void Timeline::draw(const Box& box, Scene& scene) {
  const Scene& timed = workspace_.scene();
  document().keys.open(channelsOf(scene), workspace_.cursor());
  const float left = box.low.x + em(0.6F);
  const float split = std::floor(left + std::clamp(box.width() * 0.21F, em(6.8F), em(15)));
  const float top = std::floor(box.low.y + em(barEms));
  const Box rulerBox{{split, top}, {box.high.x - em(0.3F), std::floor(top + em(rulerEms))}};
  const auto under = [](const Box& above, float height) {
    return Box{{above.low.x, above.high.y}, {above.high.x, above.high.y + height}};
  };
  const auto caption = [&](const Box& strip, const std::string& name) {
    drawTextIn({{left + em(0.35F), strip.low.y}, {split - em(0.5F), strip.high.y}}, name,
               theme::quiet);
  };
  const Box song = under(rulerBox, songHeight(ImGui::GetIO().DisplaySize.y));
  const Box phases = under(song, phasesHeight(ImGui::GetIO().DisplaySize.y));
  const Box sheet = under(phases, folded_ ? 0 : box.high.y - em(barEms - 0.1F) - phases.high.y);
  const TimeAxis axis{shownSpan(), rulerBox.low.x, rulerBox.high.x};

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(paddingEms)});
  docked("timeline", box, 0, [&] {
    ImGui::GetWindowDrawList()->PushClipRect(box.low, box.high);
    ImGui::GetWindowDrawList()->AddRectFilled(box.low, {box.high.x, box.low.y + 1}, theme::line);
    ImGui::GetWindowDrawList()->PopClipRect();
    transportBar(workspace_, scene);
    ImGui::NewLine();
    dragEdge(box);
    modeButtons({{left, top}, {split, rulerBox.high.y}});
    ImGui::NewLine();
    ImGui::BeginDisabled(document().take.has_value());
    ruler(rulerBox, axis, timed, document().transport);
    ImGui::EndDisabled();
    zoomAndPan({rulerBox.low, sheet.high}, axis, document().keys.cursor().frame);
    if (song.height() > 0) {
      caption(song, std::filesystem::path(timed.audio.file).filename().string());
      drawWaveform(song, axis, timed.audio);
    }
    if (const Layer* layer = layerWithPhases(scene, document().selection.layer);
        layer != nullptr && phases.height() > 0) {
      caption(phases, layer->name);
      editPhases({phases.low, {phases.high.x, phases.high.y - 2}}, axis, *layer, scene);
    }
    if (sheet.height() > 0) {
      listNames({{left, sheet.low.y}, {split, sheet.high.y}});
      drawTimeGrid(sheet, axis, timed);
      showKeys(sheet, axis);
      ImGui::SetCursorScreenPos({left, sheet.high.y + em(paddingEms - 0.1F)});
      keyBar(document().keys);
    }
  });
  ImGui::PopStyleVar();
  drawPlayhead(rulerBox, sheet.high.y, axis, workspace_.cursor().moment.seconds);
}

}  // namespace spindrift::ui
