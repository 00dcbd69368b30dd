#include "sim/force_arguments.hpp"

#include <bit>

namespace spindrift {

namespace {

using Storage = ForceParameter::Storage;

template <class... Words>
void appendWords(std::vector<std::uint32_t>& words, Words... values) {
  (words.push_back(std::bit_cast<std::uint32_t>(values)), ...);
}

}  // namespace

ArgumentType argumentTypeOf(const ForceParameter& parameter) {
  return parameter.storage == Storage(&Force::strength)  ? ArgumentType::perParticle
         : parameter.storage == Storage(&Force::evolve)  ? ArgumentType::noiseState
         : parameter.storage == Storage(&Force::octaves) ? ArgumentType::whole
         : isVector(parameter.spec.arity)                ? ArgumentType::vector
                                                         : ArgumentType::number;
}

void packForce(const kernel::Force& force, std::span<const ForceParameter> parameters,
               std::vector<std::uint32_t>& words) {
  const std::size_t start = words.size();
  appendWords(words, force.kind, 0, force.inverseReachSquared, force.at.x, force.at.y, force.at.z);
  const glm::vec3* nextOwn = force.own;
  for (const ForceParameter& parameter : parameters) {
    const kernel::Interval& strength = force.strength;
    switch (argumentTypeOf(parameter)) {
      case ArgumentType::number: appendWords(words, nextOwn++->x); break;
      case ArgumentType::whole: appendWords(words, force.octaves); break;
      case ArgumentType::vector:
        appendWords(words, nextOwn->x, nextOwn->y, nextOwn->z);
        ++nextOwn;
        break;
      case ArgumentType::noiseState: appendWords(words, force.salt, force.phase); break;
      case ArgumentType::perParticle:
        appendWords(words, strength.low, strength.span, strength.distribution, force.salt);
    }
  }
  words[start + kernel::lengthWord] = static_cast<std::uint32_t>(words.size() - start);
}

void packForces(const LayerPlan& plan, const kernel::Tick& tick,
                std::vector<std::uint32_t>& words) {
  for (std::size_t i = 0; i < plan.forces.size(); ++i) {
    packForce(tick.forces[i], parametersOf(plan.forces[i].kind), words);
  }
}

}  // namespace spindrift
