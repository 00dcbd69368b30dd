// A particle as forces and obstacles see it.

#pragma once

struct Body {
  Vec2 position;
  Vec2 velocity;
  Vec2 home;  // Its birthplace on the emitter as it stands now.
  Uint key;
  float dt;
};
