#include "ui/panel/sound_tab.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/audio.hpp"
#include "sound/song.hpp"
#include "ui/panel/field_rows.hpp"

namespace spindrift::ui {

namespace {

void chooseSource(Session& session, Scene& scene, Asked& asked) {
  Rig& rig = session.rig;
  const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  const auto source = [&](const char* name, std::optional<SoundUse> use, const char* help) {
    if (toggle(name, rig.listening() == use, help, width) && rig.listening() != use) {
      session.endRecording();
      rig.listen(use);
    }
  };
  source("Song", std::nullopt, "A file, which is saved with the scene and goes into its videos");
  ImGui::SameLine();
  source("System", SoundUse::captureSystem, "Whatever this computer is playing");
  ImGui::SameLine();
  source("Microphone", SoundUse::captureMicrophone, "The default microphone or line in");
  if (rig.listening()) {
    const std::string trouble = rig.ear()->error();
    return trouble.empty() ? text("Listening.", theme::quiet)
                           : text("Waiting: " + trouble, theme::warning);
  }
  const bool has = scene.audio.song != nullptr;
  const std::string name =
      has ? std::filesystem::path(scene.audio.file).filename().string() : "Choose a song…";
  if (wordsButton("song", name, {ImGui::GetContentRegionAvail().x - (has ? em(5) : 0), 0})) {
    asked.action = Action::chooseSong;
  }
  if (has) {
    ImGui::SameLine();
    if (button("Remove", -1)) {
      scene.audio = {};
    }
  }
}

void drawSpectrum(const SpectrumFrame& slice) {
  constexpr float shownSteps = 72 / decibelsPerStep;
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, em(4.5F)});
  const Box box = Box::ofItem();
  named("spectrum");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.low, box.high, theme::well, em(0.2F));
  for (int band = 0; band < bandCount; ++band) {
    const float share =
        std::max(1 - static_cast<float>(255 - slice.bands[band]) / shownSteps, 0.0F);
    const auto edge = [&](int place) {
      return std::floor(box.low.x + box.width() * static_cast<float>(place) / bandCount);
    };
    list.AddRectFilled({edge(band) + 1, box.high.y - share * box.height()},
                       {edge(band + 1), box.high.y}, theme::accent);
  }
}

void drawMeters(const Session::Heard& heard) {
  using enum SignalKind;
  const auto valueOf = [&](SignalKind kind) {
    return heard.tape != nullptr
               ? heard.tape->valueOf({.kind = kind, .decay = 0.12}, heard.meter, heard.seconds)
               : 0;
  };
  for (const auto& [name, kind, stroke] : {std::tuple("Level, beat", level, beat),
                                           {"Bass, hits", bass, bassHit},
                                           {"Mid, hits", mid, midHit},
                                           {"Treble, hits", treble, trebleHit}}) {
    labelledRow(name, [&, kind = kind, stroke = stroke] {
      meter(valueOf(kind));
      const Box box = Box::ofItem();
      const auto lit = static_cast<ImU32>(40 + 215 * valueOf(stroke));
      ImGui::GetWindowDrawList()->AddCircleFilled({box.high.x + em(1), box.center().y}, em(0.42F),
                                                  withAlpha(theme::keyed, lit));
    });
  }
}

void tempoButtons(const Session::Heard& heard, Asked& asked) {
  const double tempo =
      (heard.meter.tempo > 0 ? heard.meter.tempo : heard.tempo) * heard.meter.scale;
  text(tempo > 0 ? fmt::format("{:.1f} beats a minute, as {}", tempo,
                               heard.meter.tempo > 0 ? "set" : "heard")
                 : "No beat is heard.");
  const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
  for (const auto& [name, action, help] :
       {std::tuple("Tap", Action::tap, "Tap each beat, from the first of a bar (M)"),
        {"Half", Action::halveTempo, "Halve the tempo ([)"},
        {"Double", Action::doubleTempo, "Double the tempo (])"},
        {"Auto", Action::hearTempo, "Follow the beats that are heard"}}) {
    asked.action = button(name, width) ? action : asked.action;
    tooltip(help);
    ImGui::SameLine();
  }
  ImGui::NewLine();
}

}  // namespace

void soundTab(Session& session, Scene& scene, const EditContext& context, Asked& asked) {
  heading("Source");
  chooseSource(session, scene, asked);
  const Session::Heard heard = session.heard();
  heading("What is heard");
  drawSpectrum(heard.tape != nullptr ? heard.tape->frameAt(heard.seconds) : SpectrumFrame());
  drawMeters(heard);
  heading("Tempo");
  tempoButtons(heard, asked);
  Scene plain;
  const std::vector<Parameter> initial = parametersIn(plain);
  for (std::size_t i = 0; const Parameter& parameter : parametersIn(scene)) {
    if (parameter.path.starts_with("audio.") && parameter.field.applies &&
        !session.rig.listening()) {
      editParameter(parameter, initial[i].field.member, context);
    }
    ++i;
  }
  ImGui::Spacing();
  text("To have a value follow the sound, choose Signal from the dots beside it.", theme::quiet);
}

}  // namespace spindrift::ui
