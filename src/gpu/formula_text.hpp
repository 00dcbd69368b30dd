#pragma once

#include <span>
#include <string>

#include "sim/plan.hpp"

// Generates GLSL from a layer's compiled formulas. None of the user's text reaches the shader.
namespace spindrift::gpu {

/// Defines followedPlace(), and velocityUnderFormulas() for applyFields().
std::string formulaFunctionsOf(std::span<const FormulaKey> formulas);

/// A cache key, which is equal for formulas that generate the same GLSL.
std::vector<int> keyOf(std::span<const FormulaKey> formulas);

/// The contents of the uniform block that the generated GLSL declares.
std::vector<std::byte> packFormulas(std::span<const FormulaPlan> formulas);

}  // namespace spindrift::gpu
