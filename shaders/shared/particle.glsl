// One particle, and the 24 bytes that hold it between frames.

struct Particle {
  Vec2 position;
  Vec2 velocity;
  Uint key;
  Int age;      // Ticks; negative while it waits for its release.
  Int life;     // Ticks; 0 marks an empty slot.
  Vec2 travel;  // The last tick's path, which streaks follow. It is never stored.
};

Uint packClock(Particle p) { return (Uint(p.age) << 16u) | Uint(p.life); }

Particle unpackParticle(Vec2 position, Vec2 velocity, Uint key, Uint clock) {
  Particle p;
  p.position = position;
  p.velocity = velocity;
  p.key = key;
  p.age = Int(clock) >> 16;
  p.life = Int(clock & 0xffffu);
  p.travel = Vec2(0.0f);
  return p;
}

Particle select(Bool condition, Particle a, Particle b) {
  a.position = select(condition, a.position, b.position);
  a.velocity = select(condition, a.velocity, b.velocity);
  a.key = select(condition, a.key, b.key);
  a.age = select(condition, a.age, b.age);
  a.life = select(condition, a.life, b.life);
  a.travel = select(condition, a.travel, b.travel);
  return a;
}

Bool isAlive(Particle p) { return p.life > 0; }

Float lifeSpent(Particle p) {
  precise Float share = Float(p.age) * roughReciprocal(max(Float(p.life), 1.0f));
  return saturate(share);
}
