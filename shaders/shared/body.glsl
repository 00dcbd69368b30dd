// A particle as forces and obstacles see it.

#pragma once

struct Body {
  Vec2 position;
  Vec2 velocity;
  Vec2 home;  // Its birthplace on the emitter as it stands now.
  Uint key;
  float dt;
};

// What fields make of a body's motion. It travels as they carry it, and by its own velocity as far
// as they leave it free.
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
  precise Vec2 pace = flow.carried + velocity * flow.freedom;
  return pace;
}
