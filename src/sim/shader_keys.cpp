#include "sim/shader_keys.hpp"

#include <algorithm>

#include "sim/schedule.hpp"
#include "sim/timeline.hpp"

namespace spindrift {

namespace {

/// One plan for each drawing method that the layer can use as the zoom and thickness change.
std::vector<LayerPlan> plansByMethod(const LayerPlan& structure, Scene stage, Layer layer,
                                     const View& view) {
  const double nearest = peakOf(stage.camera.zoom);
  const std::array thicknesses{troughOf(layer.thickness), peakOf(layer.thickness)};
  std::vector<LayerPlan> plans;
  // Each method covers a range of sizes wide enough that doubling the zoom cannot skip it.
  for (double zoom = std::max(troughOf(stage.camera.zoom), 0.01); zoom < 2 * nearest; zoom *= 2) {
    for (const double thickness : thicknesses) {
      stage.camera.zoom = std::min(zoom, nearest);
      layer.thickness = thickness;
      LayerPlan plan = structure;
      planDrawing(plan, stage, layer, view, {}, 1);
      plan.key.drawing.veiled = structure.key.drawing.veiled;
      if (std::ranges::none_of(plans, [&](const LayerPlan& seen) {
            return seen.key.drawing.method == plan.key.drawing.method &&
                   seen.key.drawing.spreads == plan.key.drawing.spreads;
          })) {
        plans.push_back(std::move(plan));
      }
    }
  }
  return plans;
}

}  // namespace

std::vector<LayerPlan> shaderKeysOf(const Scene& scene, const View& view, Pace pace) {
  Scene stage = scene;
  stage.layers.clear();
  const bool tickByTick = goesTickByTick(scene);
  std::vector<LayerPlan> plans;
  const auto add = [&](LayerPlan plan, int ticks, bool previews) {
    plan.ticks.resize(tickByTick ? 1 : ticks);
    plan.previews = previews;
    plans.push_back(std::move(plan));
  };
  for (const Layer& layer : scene.layers) {
    if (!takesPart(layer)) {
      continue;
    }
    LayerPlan structure = planScheduled(layer, Schedule(scene, layer));
    planRelations(structure, scene, layer, {});
    structure.texture = layer.texture.image ? std::make_shared<SpriteTexture>() : nullptr;
    add(structure, 1, false);
    add(structure, 2, false);
    structure.key.drawing.veiled = isVeiled(scene, layer);
    for (const LayerPlan& drawn : plansByMethod(structure, stage, layer, view)) {
      add(drawn, 1, true);
      // Ribbons are never stepped in the pass that draws them.
      const int mostTicks = isRibbon(layer) ? 0 : pace == Pace::live ? 2 : 1;
      for (int ticks = 1; ticks <= mostTicks; ++ticks) {
        add(drawn, ticks, false);
      }
    }
  }
  return plans;
}

}  // namespace spindrift
