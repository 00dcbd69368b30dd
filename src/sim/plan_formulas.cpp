#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/formulas.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

/// A gradient's formula measures as the layer's first formula force does.
const Force& measureOf(const Layer& layer, const FormulaUse& use) {
  static const Force usual = makeForce(forceKind("formula"));
  const auto first = std::ranges::find_if(layer.forces, isFormula);
  return use.force != nullptr ? *use.force : first != layer.forces.end() ? *first : usual;
}

}  // namespace

void planFormulas(LayerPlan& plan, const Scene& scene, const Layer& layer, const Instant& instant) {
  const Moment moment = instant.moment;
  const double dt = 1 / real(scene.tickRate);
  for (std::size_t index = 0; const FormulaUse& use : formulasOf(layer)) {
    const Force& force = measureOf(layer, use);
    const glm::dvec2 at = locate(force.at, scene, layer, instant);
    const glm::dvec2 scale = glm::dvec2(1, force.yUp ? -1 : 1) *
                             std::max(numberAt(ownValue(force, "scale"), moment), 0.001);
    const double lag =
        force.sets == kernel::setsVelocity ? numberAt(ownValue(force, "lag"), moment) : 0;
    const int ticksBack = use.force != nullptr ? 1 : 0;
    FormulaPlan& formula = plan.formulas.at(index++);
    formula.frame = {.at = narrow(at),
                     .scale = narrow(scale),
                     .inverseScale = narrow(1.0 / scale),
                     .time = narrow(moment.seconds - ticksBack * dt),
                     .dt = narrow(dt),
                     .tickRate = narrow(real(scene.tickRate)),
                     .kept = lag > 0 ? narrow(std::exp(-dt / lag)) : 0,
                     .inverseReachSquared = inverseReachSquaredOf(force, moment),
                     .ticksBack = ticksBack,
                     .acts = actsUnder(force, instant.pointer) ? 1 : 0};
    const glm::dvec2 pointer = (instant.pointer.at - at) / scale;
    for (const auto& [constant, name] : use.program->numbers) {
      formula.numbers.push_back(formula::sanitized(
          name.empty()                      ? constant
          : name == formula::pointerX       ? pointer.x
          : name == formula::pointerY       ? pointer.y
          : name == formula::pointerPressed ? (instant.pointer.pressed ? 1 : 0)
                                            : numberAt(layer.parameters.at(name), moment)));
    }
  }
}

}  // namespace spindrift
