#pragma once

#include <array>

#include "formula/program.hpp"
#include "scene/parameters.hpp"

// A layer can have formulas in its forces and its gradients. They all share the layer's parameters.
namespace spindrift {

constexpr std::size_t maxFormulaForces = 4;
constexpr std::size_t maxParameters = 32;
constexpr std::string_view parametersKey = "parameters";

bool isFormula(const Force& force);
/// The code of a new formula force.
inline const char* usualFormulaIn(std::int64_t dimensions) {
  return dimensions == 3 ? "vec3(-p.y, p.x, 0)" : "vec2(-p.y, p.x)";
}
bool followsFormula(const Gradient* gradient);
Section parametersOf(Layer& layer);

/// gradientKeys and gradientsOf() are in the order of kernel::RampId.
constexpr std::array<std::string_view, kernel::rampCount> gradientKeys{"color", "opacity", "size",
                                                                       "rotation"};
std::array<const Gradient*, kernel::rampCount> gradientsOf(const Layer& layer);

/// Throws a formula::FormulaError.
std::shared_ptr<const formula::Program> programOf(const Layer& layer, const std::string& code,
                                                  formula::ResultType answer);

struct FormulaUse {
  std::shared_ptr<const formula::Program> program;
  const Force* force = nullptr;
  int ramp = -1;  ///< The kernel::RampId of a gradient's formula, or -1 for a force's.
};

/// The layer's active formulas, with those of forces first.
std::vector<FormulaUse> formulasOf(const Layer& layer);
bool hasFormulas(const Scene& scene);
/// Whether any of the layer's formulas uses this parameter, including muted ones.
bool needsParameter(const Layer& layer, const std::string& name);

/// Whether a formula sets the particles' positions, in which case they have no path to draw.
bool setsPositions(const Layer& layer);

/// Why the layer's formulas cannot run. Empty if they can.
std::string formulaError(const Layer& layer);
std::vector<std::string> formulaWarningsFor(const Scene& scene, const Layer& layer);

/// A velocity formula to start from. It may use a parameter named exampleParameter, of about 1.
struct ExampleFormula {
  std::string_view name;
  std::string_view code;
};
std::vector<ExampleFormula> exampleFormulas(std::int64_t dimensions = 2);
constexpr std::string_view exampleParameter = "twist";

}  // namespace spindrift
