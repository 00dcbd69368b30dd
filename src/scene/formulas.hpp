#pragma once

#include <array>

#include "formula/program.hpp"
#include "scene/parameters.hpp"

// The formulas of a layer: those of its forces and its gradients, which share its parameters.
namespace spindrift {

constexpr std::size_t maxFormulaForces = 4;
constexpr std::size_t maxParameters = 32;
constexpr std::string_view parametersKey = "parameters";

bool isFormula(const Force& force);
bool followsFormula(const Gradient* gradient);
Section parametersOf(Layer& layer);

/// Both are in the order of kernel::RampId.
constexpr std::array<std::string_view, kernel::rampCount> gradientKeys{"color", "opacity", "size",
                                                                       "rotation"};
std::array<const Gradient*, kernel::rampCount> gradientsOf(const Layer& layer);

/// Throws a formula::FormulaError.
std::shared_ptr<const formula::Program> programOf(const Layer& layer, const std::string& code,
                                                  formula::ResultType answer);

struct FormulaUse {
  std::shared_ptr<const formula::Program> program;
  const Force* force = nullptr;
  int ramp = -1;  ///< Of the gradient that follows it, if it is no force.
};

/// Those that have an effect, forces first.
std::vector<FormulaUse> formulasOf(const Layer& layer);
bool hasFormulas(const Scene& scene);
/// Whether any of its formulas names this parameter, muted or not.
bool needsParameter(const Layer& layer, const std::string& name);

/// Whether a formula sets its particles' positions, so that they have no path to draw.
bool setsPositions(const Layer& layer);

/// Why the layer's formulas cannot run, or nothing.
std::string formulaError(const Layer& layer);
std::vector<std::string> formulaWarningsFor(const Scene& scene, const Layer& layer);

/// A velocity formula to start from. It may use a parameter named exampleParameter, of about 1.
struct ExampleFormula {
  std::string_view name;
  std::string_view code;
};
std::vector<ExampleFormula> exampleFormulas();
constexpr std::string_view exampleParameter = "twist";

}  // namespace spindrift
