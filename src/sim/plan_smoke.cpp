// Plans the light on smoke.

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/numbers.hpp"
#include "scene/count.hpp"
#include "scene/formulas.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

/// More deposits than this make shadows no smoother.
constexpr std::int64_t mostDeposits = 1 << 20;

/// A particle that leaves a model loses the shading of its surface in this time.
constexpr double looseningSeconds = 0.6;

glm::vec4 rowOf(glm::dvec3 axis, glm::dvec3 origin) {
  return narrow(glm::dvec4(axis, -glm::dot(axis, origin)));
}

Value inSpaceOf(const Scene& scene, Value color) {
  for (int i = 0; i < 3 && scene.space == Space::light; ++i) {
    color[i] = color[i] > 0.04045 ? std::pow((color[i] + 0.055) / 1.055, 2.4) : color[i] / 12.92;
  }
  return glm::max(color, 0.0) * color.a;
}

/// `reach` is the distance from the centre that takes up 71% of each half of a grid.
void planLightSpace(kernel::Lighting& lighting, glm::dvec3 light, glm::dvec3 target, double reach) {
  const glm::dvec3 towards =
      light != target ? glm::normalize(light - target) : glm::dvec3(0, -1, 0);
  const glm::dvec3 side = glm::cross(towards, glm::dvec3(0, 1, 0));
  const glm::dvec3 across = glm::length(side) > 1e-6 ? glm::normalize(side) : glm::dvec3(1, 0, 0);
  lighting.across = rowOf(across / reach, target);
  lighting.down = rowOf(glm::cross(across, towards) / reach, target);
  lighting.along = rowOf(-towards / reach, target);
  lighting.towardsLight = narrow(glm::dvec4(towards, 3 * reach / kernel::volumeDepth));
}

/// In a loop that its particles outlive, another set of slots shows each time round.
std::int64_t blockStepOf(const Scene& scene, const Layer& layer) {
  return Schedule(scene, layer).pools() > 1
             ? 1
             : std::max<std::int64_t>(divideUp(layer.count, mostDeposits), 1);
}

}  // namespace

bool isLitBeforeStepping(const Layer& layer, const LayerPlan& plan) {
  // The particles that are born in those ticks cast no shadow yet, so they must be few.
  constexpr double fewestTicksOfLife = 30;
  const Emission emission = layer.emitter.emission;
  const auto isSteady = [&](const kernel::Tick& tick) {
    const kernel::Interval& life = tick.emitter.life;
    return tick.births.fresh == plan.count && life.low + life.span / 2 >= fewestTicksOfLife;
  };
  return (emission == Emission::stream || emission == Emission::rate) && layer.death.age &&
         !isChild(layer) && !assembles(layer) && layer.release.order == kernel::releaseNone &&
         layer.motion.kind == kernel::moveFree && !setsPositions(layer) &&
         std::ranges::all_of(plan.ticks, isSteady);
}

bool isVeiled(const Scene& scene, const Layer& layer) {
  const auto own = std::ranges::find(scene.layers, layer.name, &Layer::name);
  return is3d(layer) && !isSmoke(layer) &&
         std::any_of(scene.layers.begin(), own,
                     [](const Layer& other) { return takesPart(other) && isSmoke(other); });
}

void planLighting(LayerPlan& plan, const Scene& scene, const Layer& layer, const View& view,
                  const Instant& instant, double population) {
  const Moment moment = instant.moment;
  const Projection camera(scene, view, moment);
  const double reach = 0.4 * std::max(scene.size.x, scene.size.y);
  const glm::dvec2 cameraReach = scene.size * 0.45 * camera.fitScale;
  kernel::Lighting& lighting = plan.drawing.lighting;
  lighting.cameraScale = narrow(glm::dvec3(1.0 / cameraReach, 1 / reach));
  planLightSpace(lighting, locate(scene.light.at, scene, instant), camera.target, reach);
  lighting.eye = narrow(
      glm::dvec4(camera.target * camera.inverseDistance - camera.forward, camera.inverseDistance));
  const double gain =
      numberAt(layer.brightness, moment) * std::exp2(numberAt(scene.look.exposure, moment));
  lighting.color = narrow(inSpaceOf(scene, valueAt(scene.light.color, moment)) *
                          numberAt(scene.light.brightness, moment) * gain);
  lighting.ambient = narrow(inSpaceOf(scene, valueAt(scene.light.ambient, moment)) * gain);
  lighting.loosening = layer.motion.kind == kernel::movePinned
                           ? 0
                           : narrow(1 / (looseningSeconds * real(scene.tickRate)));

  // A particle's optical depth is its cross-section, over the area that this is spread across.
  const double section = std::max(numberAt(layer.density, moment), 0.0) *
                         real(referenceCountOf(layer)) / population * kernel::opticalSteps;
  const double inPixels = section * camera.scale * camera.scale;
  const std::int64_t step = blockStepOf(scene, layer);
  const double perArea = real(step) * kernel::volumeWidth * kernel::volumeHeight / 4;
  lighting.opacity = narrow(inPixels / plan.drawing.raster.samples);
  lighting.lightShare = narrow(section * std::max(numberAt(scene.light.shadow, moment), 0.0) *
                               perArea / (reach * reach));
  lighting.cameraShare = narrow(inPixels * perArea / (cameraReach.x * cameraReach.y));
  lighting.blockStep = static_cast<std::uint32_t>(step);
  // With all particles of all layers in one cell, its sum still fits 31 bits.
  const std::int64_t deposits =
      (layer.count / step + kernel::blockSlots) *
      std::max<std::int64_t>(std::ranges::count_if(scene.layers, isSmoke), 1);
  lighting.mostDeposit = narrow(real(std::min<std::int64_t>(INT32_MAX / deposits, 1 << 16)));
}

}  // namespace spindrift
