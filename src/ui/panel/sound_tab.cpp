#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/audio.hpp"
#include "sound/song.hpp"
#include "ui/core/sound.hpp"
#include "ui/panel/tabs.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

void chooseSource(Workspace& workspace) {
  const LiveInputs& live = workspace.live;
  const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  const auto source = [&](const char* name, std::optional<SoundUse> use, const char* help) {
    if (toggle(name, live.listening() == use, help, width) && live.listening() != use) {
      workspace.defer([&workspace, use] { listenTo(workspace, use); });
    }
  };
  source("Song", std::nullopt, "A file, which is saved with the scene and goes into its videos");
  ImGui::SameLine();
  source("System", SoundUse::captureSystem, "Whatever this computer is playing");
  ImGui::SameLine();
  source("Microphone", SoundUse::captureMicrophone, "The default microphone or line in");
  if (live.listening()) {
    const std::string error = live.capture()->error();
    return error.empty() ? text("Listening.", theme::quiet)
                         : text("Waiting: " + error, theme::warning);
  }
  const Audio& audio = workspace.scene().audio;
  const std::string name =
      audio.song ? std::filesystem::path(audio.file).filename().string() : "Choose a song…";
  const float room = ImGui::GetContentRegionAvail().x - (audio.song ? em(5) : 0);
  bindCommand(workspace, "song", textButton("song", name, {room, 0}),
              "You can also drop one on the window.");
  if (audio.song) {
    ImGui::SameLine();
    bindCommand(workspace, "remove-song", button("Remove", -1));
  }
  if (workspace.carriedSong) {
    text("It plays on from an earlier scene, and is not a part of this one.", theme::quiet);
    commandButton(workspace, "keep-song");
  }
}

void drawSpectrum(const SpectrumFrame& frame) {
  constexpr float shownSteps = 72 / decibelsPerStep;
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, em(4.5F)});
  const Box box = Box::ofItem();
  named("spectrum");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.low, box.high, theme::well, em(0.2F));
  for (int band = 0; band < bandCount; ++band) {
    const float share =
        std::max(1 - static_cast<float>(255 - frame.bands[band]) / shownSteps, 0.0F);
    const auto edge = [&](int index) {
      return std::floor(box.low.x + box.width() * static_cast<float>(index) / bandCount);
    };
    list.AddRectFilled({edge(band) + 1, box.high.y - share * box.height()},
                       {edge(band + 1), box.high.y}, theme::accent);
  }
}

void levelBar(double value) {
  ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
  const Box box = Box::ofItem();
  const float top = box.center().y - em(0.25F);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({box.low.x, top}, {box.high.x, top + em(0.5F)}, theme::well);
  list.AddRectFilled(
      {box.low.x, top},
      {box.low.x + std::round(box.width() * static_cast<float>(value)), top + em(0.5F)},
      theme::accent);
}

void drawMeters(const CurrentSound& sound) {
  using enum SignalKind;
  const auto valueOf = [&](SignalKind kind) {
    return sound.history != nullptr
               ? sound.history->valueOf({.kind = kind, .decay = 0.12}, sound.meter, sound.seconds)
               : 0;
  };
  for (const auto& [name, kind, hit] : {std::tuple("Level, beat", level, beat),
                                        {"Bass, hits", bass, bassHit},
                                        {"Mid, hits", mid, midHit},
                                        {"Treble, hits", treble, trebleHit}}) {
    labelledRow(name, [&, kind = kind, hit = hit] {
      levelBar(valueOf(kind));
      const Box box = Box::ofItem();
      const auto alpha = static_cast<ImU32>(40 + 215 * valueOf(hit));
      ImGui::GetWindowDrawList()->AddCircleFilled({box.high.x + em(1), box.center().y}, em(0.42F),
                                                  withAlpha(theme::keyed, alpha));
    });
  }
}

void tempoButtons(Workspace& workspace, const CurrentSound& sound) {
  const double tempo =
      (sound.meter.tempo > 0 ? sound.meter.tempo : sound.tempo) * sound.meter.scale;
  text(tempo > 0 ? fmt::format("{:.1f} beats a minute, as {}", tempo,
                               sound.meter.tempo > 0 ? "set" : "heard")
                 : "No beat is heard.");
  const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
  for (const auto& [name, id, help] :
       {std::tuple("Tap", "tap", "Tap each beat, from the first of a bar"),
        {"Half", "half", ""},
        {"Double", "double", ""},
        {"Auto", "auto-tempo", ""}}) {
    bindCommand(workspace, id, button(name, width), help);
    ImGui::SameLine();
  }
  ImGui::NewLine();
}

}  // namespace

void soundTab(const EditContext& context) {
  Workspace& workspace = context.workspace;
  heading("Source");
  chooseSource(workspace);
  const CurrentSound sound = currentSound(workspace);
  heading("What is heard");
  drawSpectrum(sound.history != nullptr ? sound.history->frameAt(sound.seconds) : SpectrumFrame());
  drawMeters(sound);
  heading("Tempo");
  tempoButtons(workspace, sound);
  Scene defaults;
  const std::vector<NamedProperty> initial = propertiesIn(defaults);
  for (std::size_t i = 0; const NamedProperty& property : propertiesIn(context.scene)) {
    if (property.path.starts_with("audio.") && property.applies && !workspace.live.listening() &&
        !workspace.carriedSong) {
      editProperty(property, initial[i].member, context);
    }
    ++i;
  }
  ImGui::Spacing();
  text("To have a value follow the sound, choose Signal from the dots beside it.", theme::quiet);
}

}  // namespace spindrift::ui
