// The flight of a particle that assembles: it sets out, and lands on its birthplace at a set age.
// Both ages are 0 or less, for its life begins only once it is let go.

#pragma once

#include "shared/particle.glsl"

Int departureAge(Particle p) { return Int(p.flight) >> 16; }

Int landingAge(Particle p) { return Int(p.flight << 16u) >> 16; }

Uint packFlight(Int departure, Int landing) {
  return (Uint(departure) << 16u) | (Uint(landing) & 0xffffu);
}

// The first of the n steps that cover `way` and end at rest, with the least squared change from
// one to the next. They lie on a parabola that starts at `step`, and the last is all that is left.
Vec2 guidedStep(Vec2 way, Vec2 step, Float n) {
  precise Float divisor = (n + 1.0f) * (n + 2.0f);
  precise Vec2 guided = (way * 6.0f + step * (n * (n - 1.0f))) * reciprocal(divisor);
  return guided;
}

// A flight shows the particle's life backwards. One from a parent goes out to the middle of life
// and back, and has lost the parent's colour after a third of the way.
Particle asShown(IN(DrawingKey) key, Particle p) {
  if (key.assembles == 0) {
    return p;
  }
  Int gone = p.age - departureAge(p);
  Int left = landingAge(p) - p.age;
  Particle flying = p;
  flying.life = select(isAlive(p) && gone >= 0, gone + left, Int(0));
  flying.age = left;
  if (key.tint == tintMorphing) {
    precise Float share = max(lifeSpent(flying) * 3.0f - 2.0f, 0.0f) * 255.0f;
    p.tint = p.tint | select(left > 0, Uint(Int(share)) << 24u, Uint(0u));
    flying.age = max(min(left, gone), 1);
  }
  p.age = select(left > 0, flying.age, p.age);
  p.life = select(left > 0, flying.life, p.life);
  return p;
}
