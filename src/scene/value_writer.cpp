#include "scene/value_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <concepts>

#include "base/text.hpp"
#include "scene/audio.hpp"
#include "scene/colors.hpp"
#include "scene/keyframes.hpp"

namespace spindrift {

namespace {

using Parts = std::vector<std::string>;

/// TOML reads -0 as the integer 0, so a negative zero is written as that.
std::string numberText(std::floating_point auto number) { return fmt::format("{}", number + 0); }

std::string listOf(const Parts& parts) { return fmt::format("[{}]", fmt::join(parts, ", ")); }

std::string tableOf(const Parts& parts) { return fmt::format("{{ {} }}", fmt::join(parts, ", ")); }

template <class Enum>
std::string nameOf(Enum value) {
  return quotedText(choiceOf(value).name());
}

/// A point leaves out a z that equals `usualZ`, or that follows x.
std::string componentsText(const Value& value, const Spec& spec, double usualZ = 0) {
  const bool isPlanar =
      spec.arity == Arity::point && value.z == (spec.depth == Depth::likeX ? value.x : usualZ);
  const Arity arity = isPlanar ? Arity::vector : spec.arity;
  Parts parts;
  for (int i = 0; i < static_cast<int>(arity); ++i) {
    parts.push_back(numberText(value[i]));
  }
  return arity == Arity::number ? parts.front() : listOf(parts);
}

std::string text(const Value& value, const Spec& spec) {
  const bool isHex = spec.arity == Arity::color && parseColor(formatColor(value)) == value;
  return isHex ? quotedText(formatColor(value)) : componentsText(value, spec);
}

std::string pairText(glm::vec2 handle) {
  return numberText(handle.x) + ", " + numberText(handle.y);
}

std::string keysText(const Track& track, const Spec& spec) {
  std::string lines;
  for (const Key& key : track.keys) {
    Parts parts{fmt::format("at = {}", key.at), "value = " + text(key.value, spec)};
    const bool hasHandles = key.handles != Key().handles;
    if (key.ease != Ease::linear || hasHandles) {
      parts.push_back("ease = " + nameOf(key.ease));
    }
    if (hasHandles) {
      parts.push_back(fmt::format("handles = [{}, {}]", pairText(key.handles.leaving),
                                  pairText(key.handles.arriving)));
    }
    if (key.path) {
      parts.push_back(fmt::format("path = [[{}], [{}]]", pairText(key.path->leaving),
                                  pairText(key.path->arriving)));
    }
    lines += fmt::format("  {},\n", tableOf(parts));
  }
  return fmt::format("{{ {}keys = [\n{}] }}", track.repeat ? "repeat = true, " : "", lines);
}

std::string signalText(const Value& low, Follow follow, const Spec& spec) {
  Signal plain;
  const std::vector<Property> properties = propertiesOf(follow.signal);
  const std::vector<Property> defaults = propertiesOf(plain);
  Parts parts;
  for (std::size_t i = 0; i < properties.size(); ++i) {
    if (i == 0 || !sameValue(properties[i].member, defaults[i].member)) {
      parts.push_back(fmt::format("{} = {}", properties[i].spec.key, valueText(properties[i], {})));
    }
  }
  parts.insert(parts.begin() + 1,
               {"low = " + text(low, spec), "high = " + text(follow.high, spec)});
  return tableOf(parts);
}

std::string text(const Track& track, const Spec& spec) {
  if (track.follow) {
    return signalText(track.value, *track.follow, spec);
  }
  if (!track.keys.empty()) {
    return keysText(track, spec);
  }
  if (!track.wave) {
    return text(track.value, spec);
  }
  Parts parts{"wave = " + nameOf(track.wave->shape), "center = " + text(track.value, spec),
              "amplitude = " + componentsText(track.wave->amplitude, spec),
              "period = " + componentsText(track.wave->period, spec, 1)};
  if (track.wave->phase != Value(0)) {
    parts.push_back("phase = " + componentsText(track.wave->phase, spec));
  }
  return tableOf(parts);
}

bool isWithin(const Track& track, const Spec& spec) {
  const auto holds = [&](const Value& value) {
    for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
      if (value[i] < spec.min || value[i] > spec.max) {
        return false;
      }
    }
    return true;
  };
  const Value swing = track.wave ? track.wave->amplitude : Value(0);
  return holds(track.value + swing) && holds(track.value - swing) &&
         (!track.follow || holds(track.follow->high)) && handlesStayWithin(track, spec) &&
         std::ranges::all_of(track.keys, [&](const Key& key) { return holds(key.value); });
}

std::string text(const Range& range, const Spec& spec) {
  if (!range.varies() && range.distribution == kernel::distUniform && isWithin(range.min, spec)) {
    return text(range.min, spec);
  }
  Parts parts{"min = " + text(range.min, spec), "max = " + text(range.max, spec)};
  if (range.distribution != kernel::distUniform) {
    parts.push_back("distribution = " + nameOf(range.distribution));
  }
  return tableOf(parts);
}

/// Multi-line code is written as a literal string, without escapes, where TOML allows that.
std::string codeText(const std::string& code) {
  const auto isPlain = [](unsigned char byte) {
    return (byte >= 0x20 && byte != 0x7f) || byte == '\n' || byte == '\t';
  };
  const bool literal = code.find('\n') != std::string::npos &&
                       code.find("''") == std::string::npos && std::ranges::all_of(code, isPlain);
  return literal ? fmt::format("'''\n{}'''", code) : quotedText(code);
}

std::string text(const Gradient& gradient, const Spec& spec) {
  if (gradient == Gradient(gradient.stops.front().value)) {
    return text(gradient.stops.front().value, spec);
  }
  std::vector<Range> values;
  Parts valueTexts;
  Parts places;
  for (const GradientStop& stop : gradient.stops) {
    values.push_back(stop.value);
    valueTexts.push_back(text(stop.value, spec));
    places.push_back(fmt::format("{}", stop.at));
  }
  const Gradient plain(values);
  Parts parts{"over = " + nameOf(gradient.over), "gradient = " + listOf(valueTexts)};
  for (const Palette& palette : palettes()) {
    if (palette.stops == plain.stops) {
      parts.back() = "gradient = " + quotedText(palette.name);
    }
  }
  if (gradient.stops != plain.stops) {
    parts.push_back("stops = " + listOf(places));
  }
  if (gradient.over == kernel::overFormula) {
    parts.push_back("code = " + codeText(gradient.code));
    if (!gradient.draft.empty()) {
      parts.push_back("draft = " + codeText(gradient.draft));
    }
  } else if (gradient.from != plain.from || gradient.to != defaultEndOf(gradient.over)) {
    parts.push_back(fmt::format("from = {}, to = {}", gradient.from, gradient.to));
  }
  return tableOf(parts);
}

std::string text(const Place& place, const Spec& spec) {
  if (place.leash == 0 && place.anchor == Anchor::stage) {
    return text(place.offset, spec);
  }
  Parts parts{"follow = " + nameOf(place.anchor)};
  if (place.offset != Track()) {
    parts.push_back("offset = " + text(place.offset, spec));
  }
  if (place.leash != 0) {
    parts.push_back(
        fmt::format("leash = {}, post = [{}, {}]", place.leash, place.post.x, place.post.y));
  }
  return parts.size() == 1 ? nameOf(place.anchor) : tableOf(parts);
}

struct PropertyWriter {
  const Spec& spec;
  TextKind textKind;
  const AssetNamer& nameAsset;

  std::string operator()(const bool* flag) const { return *flag ? "true" : "false"; }
  std::string operator()(const double* number) const { return numberText(*number); }
  std::string operator()(const glm::dvec2* v) const {
    return listOf({numberText(v->x), numberText(v->y)});
  }
  std::string operator()(const std::string* words) const {
    return textKind == TextKind::code ? codeText(*words) : quotedText(*words);
  }
  std::string operator()(const Choice& choice) const { return quotedText(choice.name()); }
  std::string operator()(const Track* track) const { return text(*track, spec); }
  std::string operator()(const Range* range) const { return text(*range, spec); }
  std::string operator()(const Gradient* gradient) const { return text(*gradient, spec); }
  std::string operator()(const Place* place) const { return text(*place, spec); }

  std::string operator()(const Asset* asset) const {
    return quotedText(asset->image ? nameAsset(*asset) : "");
  }

  std::string operator()(const std::int64_t* whole) const {
    const std::string digits = std::to_string(*whole);
    const bool abbreviates =
        spec.max == static_cast<double>(maxCount) && formatCount(*whole) != digits;
    return abbreviates ? quotedText(formatCount(*whole)) : digits;
  }
};

}  // namespace

std::string quotedText(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') {
      quoted += {'\\', letter};
    } else if (letter == '\n') {
      quoted += "\\n";
    } else if (code < 0x20 || code == 0x7f) {
      quoted += fmt::format("\\u{:04x}", code);
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

std::string valueText(const Property& property, const AssetNamer& nameAsset) {
  return std::visit(PropertyWriter{property.spec, property.textKind, nameAsset}, property.member);
}

}  // namespace spindrift
