// An assembling particle departs at one age, and lands on its home at another. Both ages are 0 or
// less, because the particle's life begins only when it is released.

#pragma once

#include "shared/particle.glsl"

Int departureAge(Particle p) { return Int(p.flight) >> 16; }

Int landingAge(Particle p) { return Int(p.flight << 16u) >> 16; }

Uint packFlight(Int departure, Int landing) {
  return (Uint(departure) << 16u) | (Uint(landing) & 0xffffu);
}

// The first of n steps that cover `toHome`, end at rest, and minimise the squared acceleration. The
// steps lie on a parabola that starts at `step`, and the last one covers all that remains.
Vec guidedStep(Vec toHome, Vec step, Float n) {
  precise Float divisor = (n + 1.0f) * (n + 2.0f);
  precise Vec guided = (toHome * 6.0f + step * (n * (n - 1.0f))) * reciprocal(divisor);
  return guided;
}

// In flight, gradients play the particle's life backwards. A child plays to the middle of its life
// and back instead, and its parent's colour fades out over the first third of the flight.
Particle asShown(IN(DrawingKey) key, Particle p) {
  if (key.assembles == 0) {
    return p;
  }
  Int elapsed = p.age - departureAge(p);
  Int left = landingAge(p) - p.age;
  Particle flying = p;
  flying.life = select(isAlive(p) && elapsed >= 0, elapsed + left, Int(0));
  flying.age = left;
  if (key.tint == tintMorphing) {
    precise Float share = max(lifeSpent(flying) * 3.0f - 2.0f, 0.0f) * 255.0f;
    p.tint = p.tint | select(left > 0, Uint(Int(share)) << 24u, Uint(0u));
    flying.age = max(min(left, elapsed), 1);
  }
  p.age = select(left > 0, flying.age, p.age);
  p.life = select(left > 0, flying.life, p.life);
  return p;
}
