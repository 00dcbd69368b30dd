// A particle as forces and obstacles see it.

#pragma once

#include "shared/space.glsl"

struct Body {
  Vec position;
  Vec velocity;
  Vec home;  // Its starting point on the emitter, at the emitter's current position.
  Uint key;
  float dt;
};

// The effect of fields on a body's motion. The body moves by carried + velocity * freedom.
struct Flow {
  Vec velocity;
  Vec carried;
  Vec freedom;
};

Flow freeFlow(Vec velocity) {
  Flow flow;
  flow.velocity = velocity;
  flow.carried = Vec(0.0f);
  flow.freedom = Vec(1.0f);
  return flow;
}

Vec travelVelocity(Flow flow, Vec velocity) {
  precise Vec netVelocity = flow.carried + velocity * flow.freedom;
  return netVelocity;
}
