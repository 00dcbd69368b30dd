// A particle as forces and obstacles see it.

#pragma once

struct Body {
  Vec2 position;
  Vec2 velocity;
  Vec2 home;  // Its starting point on the emitter, at the emitter's current position.
  Uint key;
  float dt;
};

// The effect of fields on a body's motion. The body moves by carried + velocity * freedom.
struct Flow {
  Vec2 velocity;
  Vec2 carried;
  Vec2 freedom;
};

Flow freeFlow(Vec2 velocity) {
  Flow flow;
  flow.velocity = velocity;
  flow.carried = Vec2(0.0f);
  flow.freedom = Vec2(1.0f);
  return flow;
}

Vec2 travelVelocity(Flow flow, Vec2 velocity) {
  precise Vec2 netVelocity = flow.carried + velocity * flow.freedom;
  return netVelocity;
}
