#include "scene/value_reader.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/thousands.hpp"
#include "formula/program.hpp"
#include "scene/audio.hpp"
#include "scene/colors.hpp"
#include "scene/keyframes.hpp"

namespace spindrift {

namespace {

Spec bounded(double min, double max, std::string_view unit = "", Arity arity = Arity::number) {
  return {"", unit, min, max, "", arity};
}

std::string limitsOf(const Spec& spec) {
  return fmt::format("from {} to {}{}{}", spec.min, spec.max, spec.unit.empty() ? "" : " ",
                     spec.unit);
}

std::optional<double> numberIn(const Node& node) {
  if (const auto* whole = node->as_integer()) {
    return real(whole->get());
  }
  if (const auto* text = node->as_string()) {
    const std::optional<std::int64_t> count = parseCount(text->get());
    return count ? std::optional(real(*count)) : parseNumber(text->get());
  }
  return node->is_floating_point() ? node->value<double>() : std::nullopt;
}

double readNumber(const Node& node, const Spec& spec) {
  const double number = numberIn(node).value_or(NAN);
  if (!(number >= spec.min && number <= spec.max)) {
    node.expected("a number " + limitsOf(spec));
  }
  return number;
}

/// TOML keeps a float's value and its place, which tells whether it had three decimals.
void refuseThousands(const Node& node) {
  std::string text = node->value_or(std::string());
  if (const auto* number = node->as_floating_point()) {
    text = fmt::format("{:.3f}", number->get());
    text = node->source().end.column - node->source().begin.column == text.size() ? text : "";
  }
  if (const std::string error = thousandsError(text); !error.empty()) {
    node.refuse(error);
  }
}

Value readComponents(const std::vector<Node>& items, const Spec& spec, Value value) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    value[static_cast<int>(i)] = readNumber(items[i], spec);
  }
  return value;
}

/// Reads a list with a number for each component, of which a point may leave out the last.
Value readList(const Node& node, const Spec& spec, Arity arity, Value value) {
  const auto count = static_cast<std::size_t>(arity);
  const std::vector<Node> items = node.items(arity == Arity::point ? 2 : count, count);
  value = readComponents(items, spec, value);
  value.z = items.size() < count && spec.depth == Depth::likeX ? value.x : value.z;
  return value;
}

Value readValue(const Node& node, const Spec& spec) {
  if (spec.arity == Arity::number) {
    return {readNumber(node, spec), 0, 0, 0};
  }
  if (isVector(spec.arity)) {
    if (!node->is_array()) {
      node.expected(fmt::format("[x, y]{}, each {}",
                                spec.arity == Arity::point ? " or [x, y, z]" : "", limitsOf(spec)));
    }
    return readList(node, spec, spec.arity, Value(0));
  }
  if (node->is_array()) {
    return readComponents(node.items(3, 4), spec, Value(1));
  }
  const std::optional<Value> color = parseColor(node->value_or(std::string_view()));
  if (!color) {
    node.expected(R"(a colour, as "#rrggbb", "#rrggbbaa" or [r, g, b, a])");
  }
  return *color;
}

/// Reads either one number for all components, or a list with one for each.
/// A point's z takes that number only where it follows x, so a wave stays in its plane.
Value readPerComponent(const Node& node, Spec limits, const Spec& owner, Value value) {
  limits.depth = owner.depth;
  if (node->is_array()) {
    return readList(node, limits, owner.arity, value);
  }
  const bool isPlanar = owner.arity == Arity::point && owner.depth != Depth::likeX;
  return readComponents(std::vector(isPlanar ? 2 : static_cast<std::size_t>(owner.arity), node),
                        limits, value);
}

bool readFlag(const Node& node) {
  if (!node->is_boolean()) {
    node.expected("true or false");
  }
  return node->value_or(false);
}

std::string readText(const Node& node, const Spec& spec) {
  const std::optional<std::string> text = node->value<std::string>();
  if (!text || real(text->size()) < spec.min || real(text->size()) > spec.max) {
    node.expected(fmt::format("text of {} to {} bytes", spec.min, spec.max));
  }
  return *text;
}

void readChoice(const std::optional<Node>& node, const Choice& choice) {
  if (node) {
    choice.choose(node->choice(choice.names()));
  }
}

BezierHandles readEaseHandles(const Node& node) {
  const std::vector<Node> items = node.items(4, 4);
  const auto handle = [&](std::size_t first) {
    const double time = readNumber(items[first], bounded(0, 1, "(a share of the time)"));
    return glm::vec2(time, readNumber(items[first + 1], bounded(-maxOvershoot, 1 + maxOvershoot)));
  };
  return {handle(0), handle(2)};
}

BezierHandles readPathHandles(const Node& node, const Spec& spec) {
  if (!isVector(spec.arity)) {
    node.refuse("only a position or another vector has a path");
  }
  const Spec offsets = bounded(spec.min - spec.max, spec.max - spec.min, spec.unit, Arity::vector);
  const std::vector<Node> items = node.items(2, 2);
  return {readValue(items[0], offsets), readValue(items[1], offsets)};
}

Track readKeys(const Node& node, const Spec& spec) {
  node.allowOnly({"keys", "repeat"});
  Track track;
  for (const Node& item : node.require("keys").items(1, maxKeys)) {
    item.allowOnly({"at", "value", "ease", "handles", "path"});
    const double earliest = track.keys.empty() ? 0 : track.keys.back().at;
    Key key{readNumber(item.require("at"), bounded(earliest, maxSeconds, "s (keys go in order)")),
            readValue(item.require("value"), spec)};
    if (const auto handles = item.find("handles")) {
      key.ease = Ease::bezier;
      key.handles = readEaseHandles(*handles);
    }
    readChoice(item.find("ease"), choiceOf(key.ease));
    if (const auto path = item.find("path")) {
      key.path = readPathHandles(*path, spec);
    }
    track.keys.push_back(key);
  }
  if (!handlesStayWithin(track, spec)) {
    node.refuse("the handles must keep the value " + limitsOf(spec));
  }
  track.value = track.keys.front().value;
  track.repeat = node.find("repeat") && readFlag(node.require("repeat"));
  return track;
}

Track readWave(const Node& node, const Spec& spec) {
  node.allowOnly({"wave", "center", "amplitude", "period", "phase"});
  Track track(readValue(node.require("center"), spec));
  Wave wave;
  readChoice(node.find("wave"), choiceOf(wave.shape));
  const double span = spec.max - spec.min;
  const Node amplitude = node.require("amplitude");
  wave.amplitude = readPerComponent(amplitude, bounded(-span, span), spec, wave.amplitude);
  if (const auto period = node.find("period")) {
    wave.period = readPerComponent(*period, bounded(0.001, maxSeconds, "s"), spec, wave.period);
  }
  if (const auto phase = node.find("phase")) {
    wave.phase = readPerComponent(*phase, bounded(-360, 360, "°"), spec, wave.phase);
  }
  for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
    const double swing = std::abs(wave.amplitude[i]) - 1e-9;
    if (track.value[i] - swing < spec.min || track.value[i] + swing > spec.max) {
      amplitude.refuse("the wave must stay " + limitsOf(spec));
    }
  }
  track.wave = wave;
  return track;
}

Track readSignal(const Node& node, const Spec& spec) {
  Follow follow;
  readProperties(node, propertiesOf(follow.signal), {"low", "high"}, {});
  Track track(readValue(node.require("low"), spec));
  follow.high = readValue(node.require("high"), spec);
  track.follow = std::move(follow);
  return track;
}

bool isTrack(const Node& table) {
  return table.find("keys") || table.find("wave") || table.find("signal");
}

Track readTrack(const Node& node, const Spec& spec) {
  if (!node->is_table()) {
    return Track(readValue(node, spec));
  }
  if (node.find("keys")) {
    return readKeys(node, spec);
  }
  if (node.find("signal")) {
    return readSignal(node, spec);
  }
  if (!node.find("wave")) {
    node.allowOnly({"keys", "repeat", "wave", "center", "amplitude", "period", "phase", "signal",
                    "low", "high"});
    node.expected("a value, { keys }, { wave } or { signal }");
  }
  return readWave(node, spec);
}

/// `ends` limits the two ends of a { min, max }, and `spec` limits a single value.
Range readRange(const Node& node, const Spec& spec, const Spec& ends) {
  if (spec.arity == Arity::number && node->is_array()) {
    node.expected("a number or { min, max }");
  }
  if (!node->is_table() || isTrack(node)) {
    return Range(readTrack(node, spec));
  }
  node.allowOnly({"min", "max", "distribution"});
  Range range(readTrack(node.require("min"), ends), readTrack(node.require("max"), ends));
  readChoice(node.find("distribution"), choiceOf(range.distribution));
  return range;
}

/// A stop's random value is clamped, so its range may overshoot to make a limit more likely.
Range readStop(const Node& node, const Spec& spec) {
  Range range = readRange(node, spec, withOvershoot(spec));
  if (range.distribution != kernel::distUniform) {
    node.refuse("this value can only be drawn uniformly");
  }
  return range;
}

std::vector<GradientStop> readStops(const Node& node, const Spec& spec) {
  if (spec.arity == Arity::color && node->is_string()) {
    return palettes()[node.choice(vectorOf<std::string_view>(palettes(), &Palette::name))].stops;
  }
  const auto read = [&](const Node& item) { return readStop(item, spec); };
  return Gradient(vectorOf<Range>(node.items(1, kernel::maxStops), read)).stops;
}

Gradient readGradient(const Node& node, const Spec& spec) {
  if (!node.find("gradient") && !node.find("over")) {
    return Gradient(readStop(node, spec));
  }
  node.allowOnly({"over", "gradient", "stops", "from", "to", "code", "draft"});
  Gradient gradient;
  readChoice(node.find("over"), choiceOf(gradient.over));
  gradient.to = defaultEndOf(gradient.over);
  gradient.stops = readStops(node.require("gradient"), spec);
  if (gradient.over == kernel::overFormula) {
    gradient.code = readText(node.require("code"), bounded(0, formula::maxCodeBytes));
    if (const auto draft = node.find("draft")) {
      gradient.draft = readText(*draft, bounded(0, formula::maxCodeBytes));
    }
    if (const auto end = node.find("from") ? node.find("from") : node.find("to")) {
      end->refuse("a formula runs through its gradient from 0 to 1, so scale it in its code");
    }
  } else if (const auto code = node.find("code") ? node.find("code") : node.find("draft")) {
    code->refuse(R"(this takes over = "formula")");
  }
  if (const auto places = node.find("stops")) {
    const std::vector<Node> items = places->items(gradient.stops.size(), gradient.stops.size());
    double least = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      least = gradient.stops[i].at = readNumber(items[i], bounded(least, 1, "(stops go in order)"));
    }
  }
  if (const auto from = node.find("from")) {
    gradient.from = readNumber(*from, bounded(0, maxDistance));
  }
  if (const auto to = node.find("to")) {
    gradient.to = readNumber(*to, bounded(0, maxDistance));
  }
  return gradient;
}

Place readPlace(const Node& node, const Spec& spec) {
  Place place{.anchor = Anchor::stage};
  if (node->is_string()) {
    readChoice(node, choiceOf(place.anchor));
  } else if (!node->is_table() || isTrack(node)) {
    place.offset = readTrack(node, spec);
  } else {
    node.allowOnly({"follow", "offset", "leash", "post"});
    readChoice(node.require("follow"), choiceOf(place.anchor));
    if (const auto offset = node.find("offset")) {
      place.offset = readTrack(*offset, spec);
    }
    if (const auto leash = node.find("leash")) {
      place.leash = readNumber(*leash, bounded(0, maxDistance, "px"));
      place.post = readValue(node.require("post"), spec);
    }
  }
  return place;
}

struct PropertyReader {
  const Node& node;
  const Property& property;
  const AssetLoader& loadAsset;
  const Spec& spec = property.spec;

  void operator()(bool* flag) const { *flag = readFlag(node); }
  void operator()(double* number) const { *number = readNumber(node, spec); }
  void operator()(glm::dvec2* vector) const { *vector = readValue(node, spec); }
  void operator()(std::string* text) const { *text = readText(node, spec); }
  void operator()(const Choice& choice) const { readChoice(node, choice); }
  void operator()(Track* track) const { *track = readTrack(node, spec); }
  void operator()(Range* range) const { *range = readRange(node, spec, spec); }
  void operator()(Gradient* gradient) const { *gradient = readGradient(node, spec); }
  void operator()(Place* place) const { *place = readPlace(node, spec); }

  void operator()(std::int64_t* whole) const {
    if (spec.max >= 1000) {
      refuseThousands(node);
    }
    const double number = readNumber(node, spec);
    if (number != std::floor(number)) {
      node.expected("a whole number " + limitsOf(spec));
    }
    *whole = static_cast<std::int64_t>(number);
  }

  void operator()(Asset* /*asset*/) const {
    const std::string name = readText(node, bounded(0, 4096));
    try {
      setAsset(property, name.empty() ? Asset() : loadAsset(name));
    } catch (const Failure& error) {
      node.refuse(error.what());
    }
  }
};

}  // namespace

void readProperty(const Node& node, const Property& property, const AssetLoader& loadAsset) {
  std::visit(PropertyReader{node, property, loadAsset}, property.member);
}

void readProperties(const Node& table, const std::vector<Property>& properties,
                    std::vector<std::string_view> otherKeys, const AssetLoader& loadAsset) {
  for (const Property& property : properties) {
    otherKeys.push_back(property.spec.key);
  }
  table.allowOnly(otherKeys);
  for (const Property& property : properties) {
    if (const auto value = table.find(property.spec.key)) {
      readProperty(*value, property, loadAsset);
    }
  }
}

}  // namespace spindrift
