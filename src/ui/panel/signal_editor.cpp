// The widgets of a value that follows a signal.

#include <cmath>

#include "scene/audio.hpp"
#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

namespace {

struct SignalWidget {
  const Spec& spec;

  void operator()(double* number) const { editNumber(*number, spec); }
  void operator()(const Choice& choice) const { editChoice(choice); }
  void operator()(std::int64_t* whole) const {
    if (auto number = static_cast<double>(*whole); editNumber(number, spec, Digits::whole)) {
      *whole = std::llround(number);
    }
  }
  void operator()(std::string* words) const { editText(*words, spec); }
  void operator()(const auto& /*noSignalHasIt*/) const {}
};

}  // namespace

void meter(double value) {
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

std::optional<Control> learnButton(LiveInputs& live) {
  int& awaited = widgetState("learning");  // One more than the moves when it began, or 0.
  if (toggle("Learn", awaited != 0, "Then move a MIDI control, press a key, or send OSC")) {
    live.openMidi();
    awaited = awaited != 0 ? 0 : live.moves() + 1;
  }
  if (awaited == 0 || awaited == live.moves() + 1) {
    return std::nullopt;
  }
  awaited = 0;
  return live.lastMoved();
}

void editSignal(Track& track, Follow& follow, const Spec& spec, const EditContext& context) {
  constexpr float captionEms = 3.8F;
  for (const Property& field : propertiesOf(follow.signal)) {
    if (field.applies) {
      captioned(
          std::string(field.spec.key) + (field.spec.unit == "Hz" ? " Hz" : ""),
          [&] {
            std::visit(SignalWidget{field.spec}, field.member);
            tooltip(field.spec.help);
          },
          captionEms);
    }
    if (field.spec.key == "signal") {
      captioned(
          "low", [&] { editValue(track.value, spec); }, captionEms);
      captioned(
          "high", [&] { editValue(follow.high, spec); }, captionEms);
    }
  }
  if (isControl(follow.signal.kind)) {
    if (const std::optional<Control> control = learnButton(context.workspace.live)) {
      assignControl(follow.signal, *control);
    }
  }
}

}  // namespace spindrift::ui
