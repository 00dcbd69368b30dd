#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <span>
#include <string_view>
#include <variant>

#include "scene/files.hpp"
#include "scene/scene.hpp"

// The parameter table. Reading, writing, `--set`, the panel and the reference page all use it.
namespace spindrift {

/// A point is a vector with an optional z.
enum class Arity { number = 1, vector = 2, point = 3, color = 4 };

constexpr bool isVector(Arity arity) { return arity == Arity::vector || arity == Arity::point; }

enum class Depth {
  usual,
  likeX,  ///< A z that is left out equals x, and not 0.
  only    ///< The parameter does nothing in a 2D layer.
};

struct Spec {
  std::string_view key;
  std::string_view unit;
  double min = 0;  ///< The limits apply to each component, or to a text's length in bytes.
  double max = 0;
  std::string_view help;
  Arity arity = Arity::number;
  /// The value that turns the parameter off, and the words that the panel shows for that value.
  struct {
    const char* words = nullptr;
    double value = 0;
  } idle{};
  Depth depth = Depth::usual;
};

/// The wider limits for a gradient stop's { min, max }. The random value is clamped to `spec`.
constexpr Spec withOvershoot(Spec spec) {
  const double span = spec.max - spec.min;
  spec.min -= 4 * span;
  spec.max += 4 * span;
  return spec;
}

/// A reference to an enum of any type, as an index into the names of its values.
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

/// What a text parameter holds. A font is a family name or a path.
enum class TextKind { words, code, layerName, font, path };

/// One parameter of one object. It points into the object, and must not outlive it.
struct Property {
  Member member;
  Spec spec;
  bool applies = true;  ///< False while other settings make the parameter irrelevant.
  bool basic = false;   ///< The panel shows basic properties first, and collapses the others.
  TextKind textKind = TextKind::words;
  bool takesVideo = false;  ///< Whether an Asset may be a video.
  bool takesModel = false;  ///< Whether it must be a model.
};

/// The property as a layer of these dimensions uses it. In 2D, points have no z.
inline Property inDimensions(std::int64_t dimensions, Property property) {
  if (dimensions == 2) {
    property.spec.arity = isVector(property.spec.arity) ? Arity::vector : property.spec.arity;
    property.applies = property.applies && property.spec.depth != Depth::only;
  }
  return property;
}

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
std::vector<Section> sectionsOf(Overlay& overlay);

/// The two halves of a force's section: the parameters of its kind, and those that all kinds have.
std::vector<Property> ownPropertiesOf(Force& force);
std::vector<Property> commonPropertiesOf(Force& force);

/// An object with every parameter at its default, and the same sections as the argument.
Scene defaultsFor(const Scene& scene);
Layer defaultsFor(const Layer& layer);
Force defaultsFor(const Force& force);
Obstacle defaultsFor(const Obstacle& obstacle);
Overlay defaultsFor(const Overlay& overlay);

/// Visits every parameter of the scene, its overlays, its layers, their forces and their obstacles.
void forEachProperty(Scene& scene, const std::function<void(const Property&)>& visit);
/// The two halves of that: one layer with its forces and obstacles, and the scene with its overlays
/// alone.
void forEachProperty(Layer& layer, const std::function<void(const Property&)>& visit);
void forEachOwnProperty(Scene& scene, const std::function<void(const Property&)>& visit);

/// These throw an InputError for a model, and the second also for a video.
void refuseModel(const Asset& asset);
void requireStill(const Asset& asset);
/// Sets an Asset property, and throws an InputError if that takes another kind of file.
void setAsset(const Property& property, Asset asset);

/// The two members must be the same parameter of two objects.
bool sameValue(const Member& a, const Member& b);
void copyValue(const Member& from, const Member& to);

/// A kind of force or obstacle. Its index in the list is the value of Force::kind or
/// Obstacle::kind.
struct Kind {
  std::string_view name;
  std::string_view help;
};

std::span<const Kind> forceKinds();
std::span<const Kind> obstacleKinds();
Force makeForce(int kind);
Obstacle makeObstacle(int kind);

/// Finds an element of Force::own by a key that the force has, such as gravity's "acceleration".
Track& ownValue(Force& force, std::string_view key);
const Track& ownValue(const Force& force, std::string_view key);

/// Whether Force::at has any effect.
bool usesPlace(const Force& force);

/// Whether the emitter's shape, position or launch velocity can change over time.
bool emitterMoves(Layer layer);

/// The member itself if it is a Range, or the values of its stops if it is a Gradient.
std::vector<Range*> rangesOf(const Member& member);
/// The parts of a parameter that can be animated.
std::vector<Track*> tracksOf(const Member& member);
std::vector<Track*> tracksOf(Scene& scene);

/// Throws a Failure if no kind of force has this name.
int forceKind(std::string_view name);

/// Returns the first of name, name2, name3 and so on that none of `siblings` has.
template <class Named>
std::string unusedName(const std::string& name, const std::vector<Named>& siblings) {
  for (int number = 1;; ++number) {
    std::string candidate = number == 1 ? name : name + std::to_string(number);
    if (std::ranges::count(siblings, candidate, &Named::name) == 0) {
      return candidate;
    }
  }
}

/// The limit on positions and lengths, in stage pixels.
constexpr double maxDistance = 100'000;
constexpr double maxSeconds = 1e8;
/// The limit on each of the times in Assembly and Release.
constexpr double maxPhaseSeconds = 60;
constexpr double maxNameBytes = 100;
constexpr std::size_t maxTextBytes = 1000;

}  // namespace spindrift
