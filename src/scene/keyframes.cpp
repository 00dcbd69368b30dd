#include "scene/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/lists.hpp"

namespace spindrift {

namespace {

Value limited(const Value& value, const Spec& spec) {
  Value within = isVector(spec.arity) ? Value(0, 0, value.z, 0) : Value();
  for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
    within[i] = std::clamp(value[i], spec.min, spec.max);
  }
  return within;
}

/// Finds the key between two others that is farthest from the line through them, and how far.
std::pair<std::size_t, double> farthestKey(const std::vector<Key>& keys, std::size_t first,
                                           std::size_t last) {
  const double length = std::max(keys[last].at - keys[first].at, 1e-9);
  std::pair<std::size_t, double> farthest{first, 0};
  for (std::size_t i = first + 1; i < last; ++i) {
    const Value onLine =
        glm::mix(keys[first].value, keys[last].value, (keys[i].at - keys[first].at) / length);
    if (const double distance = glm::distance(onLine, keys[i].value); distance > farthest.second) {
      farthest = {i, distance};
    }
  }
  return farthest;
}

/// Finds the picked keys that can be dropped with an error of at most `tolerance`. It applies
/// Ramer-Douglas-Peucker to each run of picked keys with linear or curve easing.
KeyPicks needlessKeys(const Track& track, const KeyPicks& picks, double tolerance) {
  // The algorithm is quadratic in the worst case, so long runs are split.
  constexpr std::size_t longestSpan = 1000;
  std::vector<std::pair<std::size_t, std::size_t>> spans;
  for (const std::size_t pick : picks) {
    if (!spans.empty() && spans.back().second + 1 == pick &&
        (track.keys[pick].ease == Ease::linear || track.keys[pick].ease == Ease::curve) &&
        !track.keys[pick].path && pick - spans.back().first < longestSpan) {
      spans.back().second = pick;
    } else {
      spans.emplace_back(pick, pick);
    }
  }
  KeyPicks needless;
  while (!spans.empty()) {
    const auto [first, last] = spans.back();
    spans.pop_back();
    if (const auto [key, distance] = farthestKey(track.keys, first, last); distance > tolerance) {
      spans.insert(spans.end(), {{first, key}, {key, last}});
      continue;
    }
    for (std::size_t i = first + 1; i < last; ++i) {
      needless.push_back(i);
    }
  }
  std::ranges::sort(needless);
  return needless;
}

/// Both keys are within the limits, so a handle from 0 to 1 always is.
void limitEaseHandle(float& share, double from, double to, const Spec& spec) {
  constexpr double tolerance = 1e-6;
  const auto [least, most] =
      std::minmax({(spec.min - from) / (to - from), (spec.max - from) / (to - from), 0.0, 1.0});
  if (share < least - tolerance || share > most + tolerance) {
    share = static_cast<float>(std::trunc(std::clamp<double>(share, least, most) * 1e3) / 1e3);
  }
}

void limitPathHandle(float& offset, double from, const Spec& spec) {
  const double within =
      std::clamp<double>(offset, std::min(spec.min - from, 0.0), std::max(spec.max - from, 0.0));
  offset = within == offset ? offset : static_cast<float>(std::trunc(within));
}

/// Gives `added` the first part of the path to `next`, and `next` the rest, by de Casteljau's
/// method.
void splitPath(const Key& previous, Key& added, Key& next) {
  const double t = (added.at - previous.at) / (next.at - previous.at);
  const double s = std::clamp(easedShare(next, t), 0.0, 1.0);
  const glm::dvec2 leaving = next.path->leaving;
  const glm::dvec2 arriving = next.path->arriving;
  const glm::dvec2 between = glm::dvec2(next.value - previous.value) + arriving - leaving;
  const glm::dvec2 tangent =
      glm::mix(glm::mix(leaving, between, s), glm::mix(between, -arriving, s), s);
  added.path = {glm::round(leaving * s), glm::round(-tangent * s)};
  next.path = {glm::round(tangent * (1 - s)), glm::round(arriving * (1 - s))};
}

}  // namespace

double KeyCursor::snapped(double seconds) const {
  // Rounding down keeps a step from arriving a frame late.
  return std::clamp(std::floor(std::round(seconds / frame) * frame * 1e4 + 1e-3) / 1e4, 0.0,
                    maxSeconds);
}

double KeyCursor::timeIn(const Track& track) const {
  const double length = track.repeat && !track.keys.empty() ? track.keys.back().at : 0;
  const double cycles = length > 0 ? cyclesAt(length, moment) : 0;
  const bool atFirstEnd = std::abs(cycles - 1) * length < frame / 2;
  return snapped(length == 0  ? moment.seconds
                 : atFirstEnd ? length
                              : (cycles - std::floor(cycles)) * length);
}

std::optional<std::size_t> KeyCursor::keyIn(const Track& track) const {
  const double time = timeIn(track);
  const auto [first, end] = keysBetween(track, time - frame * 0.499, time + frame / 2);
  return first < end ? std::optional(end - 1) : std::nullopt;
}

Value valueWithin(const Track& track, const Spec& spec, Moment moment) {
  return limited(valueAt(track, moment), spec);
}

void setValue(Track& track, const Spec& spec, const KeyCursor& cursor, const Value& value) {
  if (track.driven()) {
    shiftValues(track, spec, value - valueAt(track, cursor.moment));
  } else if (track.keys.empty()) {
    track.value = limited(value, spec);
  } else if (const std::optional<std::size_t> key = addKey(track, spec, cursor)) {
    track.keys[*key].value = limited(value, spec);
    track.value = track.keys.front().value;
  }
}

void scaleValues(Track& track, glm::dvec2 factor, glm::dvec2 about) {
  const auto scale = [&](Value& value) {
    value = Value(about + glm::round((glm::dvec2(value) - about) * factor), value.z, 0);
  };
  scale(track.value);
  for (Key& key : track.keys) {
    scale(key.value);
  }
  if (track.follow) {
    scale(track.follow->high);
  }
  if (track.wave) {
    track.wave->amplitude = glm::round(track.wave->amplitude * Value(factor, 1, 0));
  }
}

void shiftValues(Track& track, const Spec& spec, const Value& by) {
  track.value = limited(track.value + by, spec);
  for (Key& key : track.keys) {
    key.value = limited(key.value + by, spec);
  }
  if (track.follow) {
    track.follow->high = limited(track.follow->high + by, spec);
  }
  limitSwing(track, spec);
}

void limitSwing(Track& track, const Spec& spec) {
  for (int i = 0; track.wave && i < static_cast<int>(spec.arity); ++i) {
    const double room =
        std::max(0.0, std::min(track.value[i] - spec.min, spec.max - track.value[i]));
    track.wave->amplitude[i] = std::clamp(track.wave->amplitude[i], -room, room);
  }
}

void limitHandles(Track& track, const Spec& spec) {
  for (std::size_t place = 1; place < track.keys.size(); ++place) {
    const Value& from = track.keys[place - 1].value;
    Key& key = track.keys[place];
    for (int i = 0; i < static_cast<int>(spec.arity); ++i) {
      if (key.ease == Ease::bezier && key.value[i] != from[i]) {
        limitEaseHandle(key.handles.leaving.y, from[i], key.value[i], spec);
        limitEaseHandle(key.handles.arriving.y, from[i], key.value[i], spec);
      }
      if (key.path && isVector(spec.arity) && i < 2) {
        limitPathHandle(key.path->leaving[i], from[i], spec);
        limitPathHandle(key.path->arriving[i], key.value[i], spec);
      }
    }
  }
}

bool handlesStayWithin(Track track, const Spec& spec) {
  const std::vector<Key> keys = track.keys;
  limitHandles(track, spec);
  return track.keys == keys;
}

std::optional<std::size_t> addKey(Track& track, const Spec& spec, const KeyCursor& cursor) {
  if (const std::optional<std::size_t> there = cursor.keyIn(track)) {
    return there;
  }
  Key key{cursor.timeIn(track), valueAt(track, cursor.moment), Ease::curve};
  if (!track.keys.empty()) {
    const std::size_t next = keysBetween(track, key.at, key.at).second;
    Key& model = track.keys[std::min(next, track.keys.size() - 1)];
    key.ease = model.ease;
    key.handles = model.handles;
    if (model.path && next > 0 && next < track.keys.size() && track.keys.size() < maxKeys) {
      splitPath(track.keys[next - 1], key, model);
    }
  }
  const KeyPicks added = mergeKeys(track, spec, {&key, 1}, 0);
  return added.empty() ? std::nullopt : std::optional(added.front());
}

void removeKeys(Track& track, const KeyPicks& picks, Moment moment) {
  if (picks.empty()) {
    return;
  }
  std::vector<Key> kept;
  for (std::size_t i = 0; i < track.keys.size(); ++i) {
    if (!std::binary_search(picks.begin(), picks.end(), i)) {
      kept.push_back(track.keys[i]);
    }
  }
  if (kept.empty()) {
    track = Track(valueAt(track, moment));
  } else {
    track.value = kept.front().value;
    track.keys = std::move(kept);
  }
}

KeyPicks mergeKeys(Track& track, const Spec& spec, std::span<const Key> keys, double slack) {
  std::vector<Key> merged;
  KeyPicks places;
  auto other = track.keys.begin();
  for (const Key& key : keys) {
    const double at = std::clamp(key.at, 0.0, maxSeconds);
    for (; other != track.keys.end() && other->at < at + slack; ++other) {
      if (other->at <= at - slack) {
        merged.push_back(*other);
      }
    }
    places.push_back(merged.size());
    merged.push_back({at, limited(key.value, spec), key.ease, key.handles, key.path});
  }
  merged.insert(merged.end(), other, track.keys.end());
  if (places.empty() || merged.size() > maxKeys) {
    return {};
  }
  track.wave.reset();
  track.follow.reset();
  track.value = merged.front().value;
  track.keys = std::move(merged);
  return places;
}

KeyPicks replaceKeys(Track& track, const Spec& spec, const KeyPicks& picks,
                     std::span<const Key> keys, double slack) {
  const bool repeats = track.repeat;
  removeKeys(track, picks, {});
  track.repeat = repeats;
  return mergeKeys(track, spec, keys, slack);
}

std::vector<Key> pickedKeys(const Track& track, const KeyPicks& picks) {
  return vectorOf<Key>(picks, [&](std::size_t pick) { return track.keys[pick]; });
}

std::pair<std::size_t, std::size_t> keysBetween(const Track& track, double from, double to) {
  const auto first = std::ranges::lower_bound(track.keys, from, {}, &Key::at);
  const auto end = std::ranges::upper_bound(first, track.keys.end(), to, {}, &Key::at);
  return {first - track.keys.begin(), end - track.keys.begin()};
}

KeyPicks thinOut(Track& track, const KeyPicks& picks) {
  constexpr double invisibleFraction = 0.004;
  constexpr int mostTries = 16;
  double extent = 0;
  for (const std::size_t pick : picks) {
    extent = std::max(extent, glm::distance(track.keys[pick].value, track.value));
  }
  KeyPicks needless;
  int tries = 0;
  for (; tries < mostTries && 2 * needless.size() < picks.size(); ++tries) {
    needless = needlessKeys(track, picks, extent * invisibleFraction * std::pow(1.5, tries));
  }
  KeyPicks kept;
  for (const std::size_t pick : picks) {
    const auto gone = std::lower_bound(needless.begin(), needless.end(), pick);
    if (gone == needless.end() || *gone != pick) {
      Ease& ease = track.keys[pick].ease;
      ease = tries > 1 && ease == Ease::linear ? Ease::curve : ease;
      kept.push_back(pick - static_cast<std::size_t>(gone - needless.begin()));
    }
  }
  removeKeys(track, needless, {});
  return kept;
}

}  // namespace spindrift
