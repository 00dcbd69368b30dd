// Gradients over life, speed, distance, crowding, a formula or a random number.

#pragma once

#include "shared/fields/mesh.glsl"
#include "shared/particle.glsl"
#include "shared/random.glsl"

struct Ramps {
  RampKey key[rampCount];
  Gradients gradients;
  Mesh density;
  Formulas formulas;
};

// Each device defines this. It evaluates the formula that a gradient follows.
Float followedPlace(Formulas formulas, int ramp, Particle p);

Vec4 stopValue(IN(Ramps) ramps, int ramp, int index, Uint key) {
  Stop stop = stopAt(ramps.gradients, ramp, index);
  if (KEY(ramps)[ramp].varies == 0) {
    return Vec4(stop.low);
  }
  precise Vec4 value =
      Vec4(stop.low) +
      Vec4(stop.span) * randomChannels(key, forStop + uint(ramp * maxStops + index));
  vec2 limits = limitsOf(ramps.gradients, ramp);
  return exactClamp(value, limits.x, limits.y);
}

// The input of a gradient. Distances are measured from `origin`.
Float rampPlace(IN(Ramps) ramps, int ramp, vec4 origin, Particle p) {
  int measure = KEY(ramps)[ramp].over;
  if (measure == overCrowding) {
    return densityAt(ramps.density, planar(p.position));
  }
  if (measure == overFormula) {
    return followedPlace(ramps.formulas, ramp, p);
  }
  if (measure == overSpeed) {
    return exactLength(p.velocity);
  }
  if (measure == overDistance) {
    precise Vec offset = p.position - Vec(origin);
    return exactLength(offset);
  }
  return measure == overRandom ? random(p.key, forRampPlace + uint(ramp)) : lifeSpent(p);
}

// Blending towards each stop in turn needs no search: passed stops weigh 1, and later ones 0.
Vec4 rampValue(IN(Ramps) ramps, int ramp, vec4 origin, Particle p) {
  Vec4 value = stopValue(ramps, ramp, 0, p.key);
  if (KEY(ramps)[ramp].stops > 1) {
    Float place = rampPlace(ramps, ramp, origin, p);
    for (int index = 1; index < KEY(ramps)[ramp].stops; ++index) {
      Stop stop = stopAt(ramps.gradients, ramp, index);
      precise Float progress = (place - stop.from) * stop.inverseWidth;
      value = lerp(value, stopValue(ramps, ramp, index, p.key), saturate(progress));
    }
  }
  return value;
}
