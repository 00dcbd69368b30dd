#include "scene/levels.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "scene/keyframes.hpp"

namespace spindrift {

namespace {

/// The tracks that a part stands for. A plain number or vector is a copy, which store() writes
/// back.
class LevelTracks {
 public:
  LevelTracks(const Property& property, std::string_view part)
      : property_(property),
        component_(part == "z"   ? 2
                   : part == "y" ? 1
                                 : 0) {
    const Member& member = property.member;
    const std::string_view unit = property.spec.unit;
    shifts_ = part == "x" || part == "y" || part == "z" || unit == "°" || unit == "stops";
    for (Range* range : rangesOf(member)) {
      if (part == "min" || part == "max") {
        tracks_.push_back(part == "min" ? &range->min : &range->max);
      }
    }
    tracks_ = tracks_.empty() ? tracksOf(member) : tracks_;
    if (tracks_.empty()) {
      plain_ = std::visit([](const auto& each) { return trackOf(each); }, member);
      tracks_ = {&plain_};
    }
    for (Track* track : tracks_) {
      for (Key& key : track->keys) {
        values_.push_back(&key.value);
      }
      if (track->keys.empty()) {
        values_.push_back(&track->value);
      }
      if (track->follow) {
        values_.push_back(&track->follow->high);
      }
    }
  }
  LevelTracks(const LevelTracks&) = delete;
  LevelTracks& operator=(const LevelTracks&) = delete;

  [[nodiscard]] double level() const {
    double sum = 0;
    double largest = 0;
    for (const Value* value : values_) {
      sum += (*value)[component_];
      const double size = isVector()
                              ? glm::length(followsX() ? Value(value->x, value->y, 0, 0) : *value)
                              : value->x;
      largest = std::abs(size) > std::abs(largest) ? size : largest;
    }
    return shifts_ ? sum / real(values_.size()) : largest;
  }

  void set(double wanted, double faintest) {
    const double now = level();
    const bool scales = !shifts_ && now != 0;
    if (scales && hasProportions() && std::abs(wanted) < faintest) {
      wanted = std::copysign(faintest, now);
    }
    const double factor = scales ? wanted / now : 1;
    Value shift{};
    shift[isVector() && !shifts_ ? 1 : component_] = scales ? 0 : wanted - now;
    for (Value* value : values_) {
      const bool tied = followsX() && component_ != 2 && value->z == value->x;
      *value = rounded(*value * factor + shift);
      value->z = tied ? value->x : value->z;
    }
    for (Track* track : tracks_) {
      if (track->wave) {
        track->wave->amplitude = rounded(track->wave->amplitude * factor);
      }
      track->value = track->keys.empty() ? track->value : track->keys.front().value;
      shiftValues(*track, property_.spec, {});
      limitHandles(*track, property_.spec);
    }
    std::visit([this](const auto& each) { store(each); }, property_.member);
  }

 private:
  static Track trackOf(double* number) { return *number; }
  static Track trackOf(std::int64_t* whole) { return real(*whole); }
  static Track trackOf(glm::dvec2* vector) { return {vector->x, vector->y}; }
  template <class Other>
  static Track trackOf(const Other& /*hasNoLevel*/) {
    return {};
  }

  void store(double* number) const { *number = plain_.value.x; }
  void store(std::int64_t* whole) const { *whole = std::llround(plain_.value.x); }
  void store(glm::dvec2* vector) const { *vector = plain_.value; }
  void store(const auto& /*changedInPlace*/) const {}

  /// Six digits read well in a file, and keep the proportions through thousands of moves.
  static Value rounded(const Value& value) {
    return {roundedToDigits(value.x, 6), roundedToDigits(value.y, 6), roundedToDigits(value.z, 6),
            0};
  }

  [[nodiscard]] bool isVector() const { return spindrift::isVector(property_.spec.arity); }

  [[nodiscard]] bool followsX() const { return property_.spec.depth == Depth::likeX; }

  [[nodiscard]] bool hasProportions() const {
    return isVector() || std::ranges::any_of(tracks_, &Track::driven) ||
           std::ranges::any_of(values_, [&](const Value* each) { return *each != *values_[0]; });
  }

  const Property& property_;
  int component_;
  bool shifts_;
  Track plain_;
  std::vector<Track*> tracks_;
  std::vector<Value*> values_;
};

}  // namespace

bool hasLevel(const Property& property) {
  const Member& member = property.member;
  return property.spec.arity != Arity::color && !std::holds_alternative<bool*>(member) &&
         !std::holds_alternative<Choice>(member) && !std::holds_alternative<std::string*>(member) &&
         !std::holds_alternative<Asset*>(member);
}

std::vector<std::string_view> levelPartsOf(const Property& property) {
  using Parts = std::vector<std::string_view>;
  const Arity arity = property.spec.arity;
  if (!hasLevel(property) || !isVector(arity)) {
    return !hasLevel(property)                 ? Parts{}
           : rangesOf(property.member).empty() ? Parts{""}
                                               : Parts{"", "min", "max"};
  }
  Parts parts = arity == Arity::point ? Parts{"x", "y", "z"} : Parts{"x", "y"};
  if (!std::holds_alternative<Place*>(property.member)) {
    parts.insert(parts.begin(), "");
  }
  return parts;
}

double levelOf(const Property& property, std::string_view part) {
  return LevelTracks(property, part).level();
}

void setLevel(const Property& property, std::string_view part, double level, double faintest) {
  LevelTracks(property, part).set(level, faintest);
}

double roundedToDigits(double number, int digits) {
  if (std::abs(number) < 1e-12) {
    return 0;
  }
  // Only a positive power of ten is exact, so a large number is divided by one.
  const double decimals = digits - 1 - std::floor(std::log10(std::abs(number)));
  const double power = std::pow(10, std::abs(decimals));
  return decimals >= 0 ? std::round(number * power) / power : std::round(number / power) * power;
}

}  // namespace spindrift
