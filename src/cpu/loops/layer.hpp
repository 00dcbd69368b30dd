#pragma once

#include "cpu/loops/rows.hpp"

// Builds the arguments of the shared math from a LayerJob.
namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

/// Reads one of a force's arguments from the words that packForce() wrote.
template <class T>
struct Packed {
  static constexpr int words = sizeof(T) / sizeof(uint);

  static T read(const uint* from, const Body& /*body*/) {
    T value;
    std::memcpy(static_cast<void*>(&value), from, sizeof value);
    return value;
  }
};

template <>
struct Packed<vec> {
  static constexpr int words = 3;

  static vec read(const uint* from, const Body& /*body*/) {
    vec value;
    std::memcpy(static_cast<void*>(&value), from, sizeof value);
    return value;
  }
};

template <>
struct Packed<Float> {
  static constexpr int words = 4;

  static Float read(const uint* from, const Body& body) {
    return valueFor(body,
                    {Packed<float>::read(from, body), Packed<float>::read(from + 1, body),
                     static_cast<int>(from[2])},
                    from[3]);
  }
};

/// Calls a force's function with the arguments that its signature asks for.
template <class... Arguments>
Vec call(Vec (*force)(Body, Arguments...), const Body& body, const uint* words) {
  return [&]<int... Index>(std::integer_sequence<int, Index...>) {
    const auto offsetOf = [](int index) {
      return ((Index < index ? Packed<Arguments>::words : 0) + ...);
    };
    return force(body, Packed<Arguments>::read(words + offsetOf(Index), body)...);
  }
  (std::make_integer_sequence<int, sizeof...(Arguments)>());
}

enum class ForceKind {
#define FORCE(name, ...) name,
#include "scene/forces.def"
#undef FORCE
};

inline Vec applyForces(const Forces& forces, Body body) {
  constexpr int everywhere = firstParameterWord;
  constexpr int centred = centerWord;
  for (const uint* words = forces.words; words != forces.end; words += words[lengthWord]) {
    Vec forced;
    switch (static_cast<ForceKind>(words[kindWord])) {
#define FORCE(name, extent, ...)                        \
  case ForceKind::name:                                 \
    forced = call(name##Force, body, words + (extent)); \
    break;
#include "scene/forces.def"
#undef FORCE
      default: continue;
    }
    body.velocity = withinReach(body, forced, Packed<vec>::read(words + centerWord, body),
                                Packed<float>::read(words + reachWord, body));
  }
  return body.velocity;
}

inline Flow applyFields(const Couplings& fields, Particle /*p*/) {
  return cpu::SPINDRIFT_ISA::loadFlow(fields);
}

inline Float followedPlace(Formulas formulas, int ramp, Particle p) {
  const Row row = packParticle(p, 0);
  alignas(64) uint words[particleColumns * blockSlots];
  alignas(64) float places[laneCount];
  for (int column = 0; column < particleColumns; ++column) {
    store(words + column * blockSlots, row.words[column]);
  }
  cpu::SPINDRIFT_ISA::SPINDRIFT_SPACE::followFormula(*formulas[ramp], words, places);
  return load(places);
}

inline Source sourceOf(const cpu::LayerJob& job, int t) {
  return {job.key.birth,         job.ticks[t].births, job.ticks[t].emitter,
          job.sitePlaces,        job.siteColors,      job.siteDepths,
          job.ticks[t].assembly, job.ticks[t].link,   job.events};
}

inline Dynamics dynamicsOf(const cpu::LayerJob& job, int t) {
  const uint* forces = job.forceWords + t * job.forceLength;
  return {job.key.motion,
          job.ticks[t].motion,
          {forces, forces + job.forceLength},
          {job.ticks[t].obstacles, job.key.motion.obstacleCount, job.ticks[t].pictures,
           job.key.motion.pictureCount, job.distances},
          nullptr};
}

inline Style styleOf(const cpu::LayerJob& job) {
  const RampKey* ramps = job.ramps;
  const Mesh density{job.cells, job.couplingCount > 0 ? job.couplings->lattice : Lattice()};
  return {job.key.drawing,
          job.drawing->raster,
          {{ramps[0], ramps[1], ramps[2], ramps[3]}, job.drawing->gradients, density, job.followed},
          job.drawing->lighting,
          job.cells};
}

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
