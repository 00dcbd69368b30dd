#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <span>
#include <string_view>
#include <variant>

#include "scene/files.hpp"
#include "scene/scene.hpp"

// The parameter table. Reading, writing, `--set`, the panel and the reference page all walk it.
namespace spindrift {

enum class Arity { number = 1, vector = 2, color = 4 };

struct Spec {
  std::string_view key;
  std::string_view unit;
  double min = 0;  ///< Of each component; for text, of its length in bytes.
  double max = 0;
  std::string_view help;
  Arity arity = Arity::number;
  /// A number that switches it off, and what the panel shows for that.
  struct {
    const char* words = nullptr;
    double value = 0;
  } idle{};
};

/// The limits of the ends of a gradient stop's { min, max }, whose draw is clamped to `spec`.
constexpr Spec withOvershoot(Spec spec) {
  const double span = spec.max - spec.min;
  spec.min -= 4 * span;
  spec.max += 4 * span;
  return spec;
}

/// Any enum, seen as an index into the names of its values.
class Choice {
 public:
  template <class Enum>
  Choice(Enum& value, std::span<const std::string_view> names) : value_(&value), names_(names) {
    static_assert(std::is_enum_v<Enum> && sizeof(Enum) == sizeof(int));
  }

  [[nodiscard]] std::span<const std::string_view> names() const { return names_; }
  [[nodiscard]] std::string_view name() const { return names_[index()]; }
  [[nodiscard]] int index() const {
    int index = 0;
    std::memcpy(&index, value_, sizeof index);
    return index;
  }
  void choose(int index) const { std::memcpy(value_, &index, sizeof index); }

 private:
  void* value_;
  std::span<const std::string_view> names_;
};

Choice choiceOf(Ease& value);
Choice choiceOf(WaveShape& value);
Choice choiceOf(SignalKind& value);
Choice choiceOf(Anchor& value);
Choice choiceOf(kernel::Distribution& value);
Choice choiceOf(kernel::Over& value);

using Member = std::variant<bool*, std::int64_t*, double*, glm::dvec2*, std::string*, Choice,
                            Track*, Range*, Gradient*, Place*, Asset*>;

/// What a text parameter holds. A font is the name of an installed one, or a path.
enum class TextKind { words, code, layerName, font, path };

/// One parameter of one object. It points into the object, and must not outlive it.
struct Property {
  Member member;
  Spec spec;
  bool applies = true;  ///< False while other choices leave it without effect.
  bool basic = false;   ///< The panel shows these first, and folds the rest of their group away.
  TextKind textKind = TextKind::words;
};

inline Property withTextKind(TextKind textKind, Property property) {
  property.textKind = textKind;
  return property;
}

/// The properties of one TOML table. The first section is the object's own, and has no key.
struct Section {
  std::string_view key;
  std::vector<Property> properties;
};

std::vector<Section> sectionsOf(Scene& scene);
std::vector<Section> sectionsOf(Layer& layer);
std::vector<Section> sectionsOf(Force& force);
std::vector<Section> sectionsOf(Obstacle& obstacle);

/// A force's one section, in its two parts.
std::vector<Property> ownPropertiesOf(Force& force);
std::vector<Property> commonPropertiesOf(Force& force);

/// The object with every parameter at its default. Its sections line up with the object's.
Scene defaultsFor(const Scene& scene);
Layer defaultsFor(const Layer& layer);
Force defaultsFor(const Force& force);
Obstacle defaultsFor(const Obstacle& obstacle);

/// Visits every parameter of the scene, its layers, their forces and their obstacles.
void forEachProperty(Scene& scene, const std::function<void(const Property&)>& visit);

/// Both take the same parameter of two objects.
bool sameValue(const Member& a, const Member& b);
void copyValue(const Member& from, const Member& to);

/// A kind of force or obstacle. Its place in the list is its number.
struct Kind {
  std::string_view name;
  std::string_view help;
};

std::span<const Kind> forceKinds();
std::span<const Kind> obstacleKinds();
Force makeForce(int kind);
Obstacle makeObstacle(int kind);

/// One of Force::own by its key, such as gravity's "acceleration". The force's kind must have it.
Track& ownValue(Force& force, std::string_view key);
const Track& ownValue(const Force& force, std::string_view key);

/// Whether moving the force's place changes anything.
bool usesPlace(const Force& force);

/// Whether where its particles belong, or how they are launched, can change over time.
bool emitterMoves(Layer layer);

/// A range parameter itself, or the stops of a gradient.
std::vector<Range*> rangesOf(const Member& member);
/// The parts of a parameter that can be animated.
std::vector<Track*> tracksOf(const Member& member);
std::vector<Track*> tracksOf(Scene& scene);

/// The kind of force with this name, which must exist.
int forceKind(std::string_view name);

/// `name`, or else name2, name3 and so on: the first that none of `siblings` has.
template <class Named>
std::string unusedName(const std::string& name, const std::vector<Named>& siblings) {
  for (int number = 1;; ++number) {
    std::string candidate = number == 1 ? name : name + std::to_string(number);
    if (std::ranges::count(siblings, candidate, &Named::name) == 0) {
      return candidate;
    }
  }
}

/// How far positions and lengths may go, in stage pixels.
constexpr double maxDistance = 100'000;
constexpr double maxSeconds = 1e8;
/// Of a flight, a landing, a hold or a release.
constexpr double maxPhaseSeconds = 60;
constexpr double maxNameBytes = 100;
constexpr std::size_t maxTextBytes = 1000;

}  // namespace spindrift
