#include "ui/panel/value_widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/audio.hpp"

namespace spindrift::ui {

namespace {

/// A track with more keys than this can be edited only on the timeline.
constexpr std::size_t mostKeysListed = 24;
constexpr float captionEms = 3;
constexpr float waveCaptionEms = 4.4F;

/// Returns a value that differs visibly but moderately, and is within the limits.
Value nudged(const Value& value, const Spec& spec) {
  Value other = value;
  for (int i = 0; i < std::min(static_cast<int>(spec.arity), 3); ++i) {
    // A formula's parameter has no unit, and its limits say nothing about its usual size.
    const double span = spec.max - spec.min;
    const double least = spec.unit.empty() ? std::min(span / 2000, 0.5) : span / 2000;
    const double step = std::min(std::max(std::abs(value[i]) / 2, least), span / 2);
    other[i] += value[i] + step <= spec.max ? step : -step;
  }
  return other;
}

/// Picks a signal's high value. An angle gets a quarter turn, as whole turns would not be visible.
Value farFrom(const Value& value, const Spec& spec) {
  return spec.unit == "°" && value.x + 90 <= spec.max ? value + Value(90, 0, 0, 0)
                                                      : nudged(nudged(value, spec), spec);
}

void listKeys(Track& track, const Spec& spec) {
  std::vector<Key>& keys = track.keys;
  for (std::size_t i = 0; i < keys.size() && keys.size() <= mostKeysListed; ++i) {
    const Id id(i);
    const Spec between{"", "s", i > 0 ? keys[i - 1].at : 0,
                       i + 1 < keys.size() ? keys[i + 1].at : maxSeconds};
    sideBySide({"time", "ease"}, [&](int part) {
      part == 0 ? editNumber(keys[i].at, between) : editChoice(choiceOf(keys[i].ease));
    });
    const Id value("value");
    editValue(keys[i].value, spec);
    ImGui::Spacing();
  }
  track.value = keys.front().value;
  checkbox("repeat", track.repeat, "Repeat");
}

void editWave(Track& track, Wave& wave, const Spec& spec) {
  bool changed = false;
  const auto row = [&](const char* name, Value& value, Spec limits) {
    limits.arity = spec.arity;
    captioned(name, waveCaptionEms, [&] { changed = editComponents(value, limits) || changed; });
  };
  captioned("wave", waveCaptionEms, [&] { editChoice(choiceOf(wave.shape)); });
  captioned("center", waveCaptionEms, [&] { changed = editValue(track.value, spec); });
  row("amplitude", wave.amplitude, {"", spec.unit, spec.min - spec.max, spec.max - spec.min});
  row("period", wave.period, {"", "s", 0.001, maxSeconds});
  row("phase", wave.phase, {"", "°", -360, 360});
  if (changed) {
    limitSwing(track, spec);
  }
}

void editSignal(Track& track, Follow& follow, const Spec& spec, const EditContext& context) {
  constexpr float ems = 3.8F;
  for (const Property& property : propertiesOf(follow.signal)) {
    const std::string key(property.spec.key);
    if (property.applies) {
      captioned(property.spec.unit == "Hz" ? key + " Hz" : key, ems, [&] {
        propertyWidget({property, key}, context);
        tooltip(property.spec.help);
      });
    }
    if (key == "signal") {
      captioned("low", ems, [&] { editValue(track.value, spec); });
      captioned("high", ems, [&] { editValue(follow.high, spec); });
    }
  }
  if (isControl(follow.signal.kind)) {
    if (const std::optional<Control> control = learnButton(context.workspace.live)) {
      assignControl(follow.signal, *control);
    }
  }
}

/// Adjusts the offset, so that a change between the stage's corner and centre moves nothing.
void changeAnchor(Place& place, Anchor before, const Spec& spec, glm::dvec2 stage) {
  const auto originOf = [&](Anchor anchor) {
    return anchor == Anchor::stage ? glm::dvec2() : stage / 2.0;
  };
  const bool follows = place.anchor == Anchor::pointer || place.anchor == Anchor::emitter;
  if (follows && !place.offset.animated()) {
    place.offset = {};
  } else {
    shiftValues(place.offset, spec, Value(originOf(before) - originOf(place.anchor), 0, 0));
  }
}

}  // namespace

std::optional<Control> learnButton(LiveInputs& live) {
  const ControlLearner& learner = live.learner();
  int& awaited = widgetState("learning");  // It is moves() + 1 as of the press, or 0 if idle.
  if (toggle("Learn", awaited != 0, "Then move a MIDI control, press a key, or send OSC")) {
    live.openMidi();
    awaited = awaited != 0 ? 0 : learner.moves() + 1;
  }
  if (awaited == 0 || awaited == learner.moves() + 1) {
    return std::nullopt;
  }
  awaited = 0;
  return learner.lastMoved();
}

void learnFor(Workspace& workspace, const std::string& id) {
  const auto learnLater = [&](const std::string& control) {
    workspace.defer([&workspace, id, control] { learn(workspace, id, control); });
  };
  if (const std::optional<Control> control = learnButton(workspace.live)) {
    learnLater(nameOf(*control));
  }
  const std::vector<Mapping> mappings = mappingsOf(workspace);
  if (const auto mapping = std::ranges::find(mappings, id, &Mapping::action);
      mapping != mappings.end()) {
    ImGui::SameLine();
    if (textButton("forget", mapping->control, {-1, 0})) {
      learnLater({});
    }
    tooltip("Click to forget it.");
  }
}

void editTrack(Track& track, const Spec& spec, const EditContext& context) {
  ImGui::BeginGroup();
  if (track.wave) {
    editWave(track, *track.wave, spec);
  } else if (track.follow) {
    editSignal(track, *track.follow, spec, context);
  } else if (track.keys.empty()) {
    editValue(track.value, spec);
  } else {
    Value now = valueAt(track, context.cursor.moment);
    ImGui::PushStyleColor(ImGuiCol_Text, theme::keyed);
    if (editValue(now, spec)) {
      setValue(track, spec, context.cursor, now);
    }
    ImGui::PopStyleColor();
    const std::size_t count = track.keys.size();
    fold("keys", fmt::format("{} key{}", count, count == 1 ? "" : "s"),
         [&] { listKeys(track, spec); });
  }
  ImGui::EndGroup();
}

void editRange(Range& range, const Spec& spec, const EditContext& context) {
  // Both boxes stay visible during an edit, even if it makes min and max equal for a moment.
  int& split = widgetState("split");
  const bool showsBoth = range.varies() || (split != 0 && ImGui::IsAnyItemActive());
  split = showsBoth ? 1 : 0;
  if (!showsBoth) {
    editTrack(range.min, spec, context);
    if (range.varies()) {
      range.max = range.min;
    }
  } else if (spec.arity == Arity::number && !range.min.animated() && !range.max.animated()) {
    sideBySide({"min", "max"},
               [&](int end) { editTrack(end == 0 ? range.min : range.max, spec, context); });
  } else {
    captioned("min", 2, [&] { editTrack(range.min, spec, context); });
    captioned("max", 2, [&] { editTrack(range.max, spec, context); });
  }
}

void editPlace(Place& place, const Spec& spec, const EditContext& context) {
  editTrack(place.offset, spec, context);
  captioned("follow", captionEms, [&] {
    if (const Anchor before = place.anchor; editChoice(choiceOf(place.anchor))) {
      changeAnchor(place, before, spec, context.scene.size);
    }
  });
  if (place.leash > 0) {
    captioned("leash", captionEms, [&] { editNumber(place.leash, {"", "px", 0.01, maxDistance}); });
    Value post(place.post, 0, 0);
    captioned("post", captionEms, [&] { editValue(post, inDimensions(2, {&place, spec}).spec); });
    place.post = post;
  }
}

void trackMenu(Track& track, const Spec& spec, const EditContext& context) {
  const Value now = valueWithin(track, spec, context.cursor.moment);
  if (menuItem("Constant", !track.animated())) {
    track = Track(now);
  }
  if (menuItem("Keyframes", !track.keys.empty()) && track.keys.empty()) {
    track = Track(now);
    const double playhead = context.cursor.snapped(context.cursor.moment.seconds);
    const double from = playhead < lengthOf(context.workspace.scene()) ? playhead : 0;
    track.keys = {{from, now, Ease::curve},
                  {context.cursor.snapped(from + 2), nudged(now, spec), Ease::curve}};
  }
  if (menuItem("Oscillator", track.wave.has_value()) && !track.wave) {
    Wave wave{.amplitude = (nudged(now, spec) - now) / 2.0};
    for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
      wave.period[i] = 4;
    }
    track = Track(now + wave.amplitude);
    track.wave = wave;
  }
  const bool controlled = track.follow && isControl(track.follow->signal.kind);
  if (menuItem("Signal", track.follow && !controlled) && (!track.follow || controlled)) {
    track = Track(now);
    track.follow = {{SignalKind::bass}, farFrom(now, spec)};
  }
  if (menuItem("MIDI or OSC", controlled) && !controlled) {
    track = Track(now);
    track.follow = {{.kind = SignalKind::midiControl, .decay = 0.05}, farFrom(now, spec)};
  }
}

void rangeMenu(Range& range, const Spec& spec, const EditContext& context,
               bool offersDistribution) {
  if (menuItem("Random for each particle", range.varies())) {
    // A gradient stop's min and max may exceed the limits, so this clamps min to a valid value.
    shiftValues(range.min, spec, {});
    range =
        range.varies() ? Range(range.min) : Range(range.min, Track(nudged(range.min.value, spec)));
  }
  if (!range.varies()) {
    ImGui::Separator();
    trackMenu(range.min, spec, context);
    range.max = range.min;
    return;
  }
  menu("Animate min", true, [&] { trackMenu(range.min, spec, context); });
  menu("Animate max", true, [&] { trackMenu(range.max, spec, context); });
  if (offersDistribution) {
    const Id id("distribution");
    ImGui::SetNextItemWidth(em(9));
    editChoice(choiceOf(range.distribution));
  }
}

void placeMenu(Place& place, const Spec& spec, const EditContext& context) {
  if (menuItem("On a leash", place.leash > 0)) {
    place.leash = place.leash > 0 ? 0 : 100;
    place.post = place.leash > 0 ? context.scene.size / 2.0 : glm::dvec2();
  }
  ImGui::Separator();
  trackMenu(place.offset, spec, context);
}

}  // namespace spindrift::ui
