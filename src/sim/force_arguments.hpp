#pragma once

#include "scene/force_table.hpp"
#include "sim/plan.hpp"

// A device gets each force as words: the kernel::ForceWord header, and then the force's arguments.
namespace spindrift {

/// An argument's type in the shared math.
enum class ArgumentType {
  number,       ///< float
  whole,        ///< int
  vector,       ///< vec, packed as three words
  noiseState,   ///< NoiseState
  perParticle,  ///< Float, packed as an Interval and a seed.
};

ArgumentType argumentTypeOf(const ForceParameter& parameter);

constexpr int wordsOf(ArgumentType type) {
  return type == ArgumentType::perParticle  ? 4
         : type == ArgumentType::vector     ? 3
         : type == ArgumentType::noiseState ? 2
                                            : 1;
}

void packForce(const kernel::Force& force, std::span<const ForceParameter> parameters,
               std::vector<std::uint32_t>& words);

/// Appends a layer's forces at one tick. Every tick of a plan takes the same number of words.
void packForces(const LayerPlan& plan, const kernel::Tick& tick, std::vector<std::uint32_t>& words);

}  // namespace spindrift
