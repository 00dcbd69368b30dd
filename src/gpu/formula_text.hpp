#pragma once

#include <span>
#include <string>

#include "sim/plan.hpp"

// A layer's formulas as GLSL. It is written from their operations, and holds nothing of their text.
namespace spindrift::gpu {

/// Defines followedPlace(), and velocityUnderFormulas() for applyFields().
std::string formulaFunctionsOf(std::span<const FormulaKey> formulas);

/// Equal for formulas that give the same text.
std::vector<int> keyOf(std::span<const FormulaKey> formulas);

/// The uniform block that the text declares.
std::vector<std::byte> packFormulas(std::span<const FormulaPlan> formulas);

}  // namespace spindrift::gpu
