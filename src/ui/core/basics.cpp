#include "ui/core/basics.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/formulas.hpp"
#include "scene/key_path.hpp"
#include "scene/keyframes.hpp"
#include "scene/levels.hpp"

namespace spindrift::ui {

namespace {

/// A force through which a basic acts, and the key of that force.
struct BasicForce {
  Basic basic;
  std::string_view kind;
  std::string_view key;
};

/// A liquid ignores the gravity force, and has a key for that. The last of each basic can be added.
constexpr std::array<BasicForce, 4> basicForces{{{Basic::gravity, "liquid", "gravity"},
                                                 {Basic::gravity, "gravity", "acceleration"},
                                                 {Basic::friction, "friction", "drag"},
                                                 {Basic::swirl, "swirl", "strength"}}};

Property keyIn(Force& force, std::string_view key) {
  const std::vector<Property> properties = ownPropertiesOf(force);
  return *std::ranges::find(properties, key, [](const Property& each) { return each.spec.key; });
}

/// A force that acts only in some places or at some times is the scene's own business.
std::optional<Property> findBasic(Basic basic, Layer& layer) {
  for (const BasicForce& wanted : basicForces) {
    for (Force& force : layer.forces) {
      if (wanted.basic == basic && forceKinds()[force.kind].name == wanted.kind && !force.muted &&
          force.when == When::always && force.falloff == Track()) {
        return keyIn(force, wanted.key);
      }
    }
  }
  return std::nullopt;
}

std::optional<Property> addBasic(Basic basic, const Scene& scene, Layer& layer) {
  if (layer.forces.size() >= kernel::maxForces) {
    return std::nullopt;
  }
  // A formula without lag would replace the velocity that the new force gives.
  for (Force& force : layer.forces) {
    if (isFormula(force) && force.sets == kernel::setsVelocity &&
        ownValue(force, "lag") == Track()) {
      ownValue(force, "lag") = 0.2;
    }
  }
  const BasicForce& wanted =
      *std::ranges::find(basicForces.rbegin(), basicForces.rend(), basic, &BasicForce::basic);
  Force& force = layer.forces.emplace_back(makeForce(forceKind(wanted.kind)));
  if (basic == Basic::swirl) {
    ownValue(force, "core") = std::ceil(std::min(scene.size.x, scene.size.y) / 4);
  }
  const Property property = keyIn(force, wanted.key);
  std::ranges::for_each(tracksOf(property.member), [](Track* track) { *track = {}; });
  return property;
}

/// The places of the layers that the forces act on, with the main one first. That is the largest by
/// count times life, and is a title only if all are.
std::vector<std::size_t> movedLayersOf(const Scene& scene) {
  const bool allFixed = std::ranges::all_of(scene.layers, &Layer::fixedCount);
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    const Layer& layer = scene.layers[i];
    if (!layer.muted && (allFixed || !layer.fixedCount) && layer.motion.kind == kernel::moveFree &&
        !setsPositions(layer)) {
      places.push_back(i);
    }
  }
  std::ranges::stable_sort(places, {}, [&](std::size_t i) {
    const Layer& layer = scene.layers[i];
    const bool isHeld = assembles(layer) || layer.release.order != kernel::releaseNone;
    return std::pair(isHeld, -real(layer.count) * peakOf(layer.life));
  });
  return places;
}

void shiftBasic(Track& track, const Spec& spec, const Value& by) {
  shiftValues(track, spec, by);
  // Many small steps would leave long tails of digits, and never return to 0.
  for (int i = 0; i < 3 && track.keys.empty(); ++i) {
    track.value[i] = roundedToDigits(std::round(track.value[i] * 1e9) / 1e9, 10);
  }
}

}  // namespace

std::optional<double> valueOf(Basic basic, const Scene& scene) {
  if (basic == Basic::blur || basic == Basic::fade) {
    return (basic == Basic::blur ? scene.trails.blur : scene.trails.fade).value.x;
  }
  const std::vector<std::size_t> places = movedLayersOf(scene);
  if (places.empty()) {
    return std::nullopt;
  }
  Layer largest{.forces = scene.layers[places.front()].forces};
  const std::optional<Property> property = findBasic(basic, largest);
  const Value value = property ? tracksOf(property->member).back()->value : Value();
  return basic == Basic::gravity    ? value.y
         : basic == Basic::friction ? std::max(value.x, value.y)
                                    : value.x;
}

void setBasic(Basic basic, Scene& scene, double value) {
  const double by = value - valueOf(basic, scene).value_or(value);
  if (basic == Basic::blur || basic == Basic::fade) {
    Track& track = basic == Basic::blur ? scene.trails.blur : scene.trails.fade;
    return shiftBasic(
        track, findKey(scene, basic == Basic::blur ? "trails.blur" : "trails.fade").property.spec,
        {by, 0, 0, 0});
  }
  for (const std::size_t place : movedLayersOf(scene)) {
    Layer& layer = scene.layers[place];
    std::optional<Property> property = findBasic(basic, layer);
    if (!property && (basic == Basic::friction ? by > 0 : by != 0)) {
      property = addBasic(basic, scene, layer);
    }
    if (!property) {
      continue;
    }
    for (Track* track : tracksOf(property->member)) {
      shiftBasic(*track, property->spec,
                 {basic == Basic::gravity ? 0 : by, by, basic == Basic::friction ? by : 0, 0});
    }
  }
}

}  // namespace spindrift::ui
