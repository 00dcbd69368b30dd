#include "scene/formulas.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/resources.hpp"

namespace spindrift {

namespace {

bool isActiveFormula(const Force& force) { return isFormula(force) && !force.muted; }

}  // namespace

bool isFormula(const Force& force) {
  static const int kind = forceKind("formula");
  return force.kind == kind;
}

bool followsFormula(const Gradient* gradient) {
  return gradient->over == kernel::overFormula && gradient->stops.size() > 1;
}

Section parametersOf(Layer& layer) {
  Section section{parametersKey, {}};
  for (auto& [name, track] : layer.parameters) {
    section.properties.push_back(
        {&track, {name, "", -1e6, 1e6, "A named number that this layer's formulas can use."}});
  }
  return section;
}

std::array<const Gradient*, kernel::rampCount> gradientsOf(const Layer& layer) {
  return {&layer.color, &layer.opacity, &layer.size, &layer.rotation};
}

std::shared_ptr<const formula::Program> programOf(const Layer& layer, const std::string& code,
                                                  formula::ResultType answer) {
  const auto nameOf = [](const auto& parameter) { return parameter.first; };
  return formula::programOf(code, answer, vectorOf<std::string>(layer.parameters, nameOf),
                            static_cast<int>(layer.dimensions));
}

std::vector<FormulaUse> formulasOf(const Layer& layer) {
  std::vector<FormulaUse> uses;
  for (const Force& force : layer.forces) {
    if (isActiveFormula(force)) {
      uses.push_back({programOf(layer, force.code, formula::ResultType::vector), &force});
    }
  }
  for (int ramp = 0; const Gradient* gradient : gradientsOf(layer)) {
    if (followsFormula(gradient)) {
      uses.push_back(
          {programOf(layer, gradient->code, formula::ResultType::number), nullptr, ramp});
    }
    ++ramp;
  }
  return uses;
}

bool hasFormulas(const Scene& scene) {
  return std::ranges::any_of(scene.layers, [](const Layer& layer) {
    return !layer.muted && (std::ranges::any_of(layer.forces, isActiveFormula) ||
                            std::ranges::any_of(gradientsOf(layer), followsFormula));
  });
}

bool needsParameter(const Layer& layer, const std::string& name) {
  Layer without = layer;
  without.parameters.erase(name);
  return !formulaError(without).empty();
}

bool setsPositions(const Layer& layer) {
  return layer.motion.kind == kernel::moveFree &&
         std::ranges::any_of(layer.forces, [](const Force& force) {
           return isActiveFormula(force) && force.sets == kernel::setsPosition;
         });
}

std::string formulaError(const Layer& layer) {
  if (std::ranges::count_if(layer.forces, isFormula) > std::ptrdiff_t{maxFormulaForces}) {
    return fmt::format("a layer takes up to {} formula forces", maxFormulaForces);
  }
  std::string owner;
  try {
    for (const Force& force : layer.forces) {
      if (isFormula(force)) {
        owner = fmt::format("force '{}'", force.name);
        programOf(layer, force.code, formula::ResultType::vector);
      }
    }
    for (std::size_t ramp = 0; ramp < gradientKeys.size(); ++ramp) {
      if (const Gradient& gradient = *gradientsOf(layer)[ramp];
          gradient.over == kernel::overFormula) {
        owner = fmt::format("its {}", gradientKeys[ramp]);
        programOf(layer, gradient.code, formula::ResultType::number);
      }
    }
  } catch (const formula::FormulaError& error) {
    return fmt::format("the code of {}, {}", owner, error.what());
  }
  return {};
}

std::vector<std::string> formulaWarningsFor(const Scene& scene, const Layer& layer) {
  const auto readsTime = [](const FormulaUse& use) { return use.program->readsTime; };
  if (scene.loop > 0 && !layer.muted && std::ranges::any_of(formulasOf(layer), readsTime)) {
    return {fmt::format(
        "layer '{0}': t goes back to 0 after {1} s, so its formula jumps unless it repeats by "
        "then, as sin(TAU * t / {1}) does",
        layer.name, scene.loop)};
  }
  return {};
}

std::vector<ExampleFormula> exampleFormulas(std::int64_t dimensions) {
  const std::string_view folder = dimensions == 3 ? "scenes/formulas-3d/" : "scenes/formulas/";
  std::vector<ExampleFormula> examples;
  for (const Resource& file : resources()) {
    if (file.name.starts_with(folder)) {
      examples.push_back(
          {file.name.substr(folder.size(), file.name.rfind('.') - folder.size()), file.bytes});
    }
  }
  return examples;
}

}  // namespace spindrift
