// One particle, and the words that hold it between ticks.

#pragma once

#include "shared/blocks.glsl"
#include "shared/exact.glsl"

struct Particle {
  Vec2 position;
  Vec2 velocity;
  Uint key;
  Int age;        // Ticks; negative while it waits for its release.
  Int life;       // Ticks; 0 marks an empty slot.
  Vec2 travel;    // The last tick's path, which streaks follow. It is never stored,
  Bool collided;  // and nor is this.
  Uint tint;      // Its parent's colour as RGB bytes, and on top how much that counts.
  Uint flight;    // The ages at which it sets out and lands, in the high and the low half.
};

Bool isAlive(Particle p) { return p.life > 0; }

Int nextAge(Particle p) { return select(p.age < maxAge, p.age + 1, p.life); }

// One slot of a pool: a word from each column.
struct Row {
  Uint words[particleColumns];
};

// Where a slot's word lies among whole blocks of so many columns.
Uint wordPlace(Uint slot, int column, uint columnCount) {
  return ((slot >> 5u) * columnCount + uint(column)) * blockSlots + (slot & (blockSlots - 1u));
}

// The columns before this change at every tick. The others seldom do, so a loop compares them
// before it stores them.
const int firstSteadyColumn = 4;

// `now` counts the ticks that the pool has taken. The clock holds the age less that count, so it
// stands still from birth to death.
Row packParticle(Particle p, uint now) {
  Row row;
  row.words[0] = floatBitsToUint(p.position.x);
  row.words[1] = floatBitsToUint(p.position.y);
  row.words[2] = floatBitsToUint(p.velocity.x);
  row.words[3] = floatBitsToUint(p.velocity.y);
  row.words[keyColumn] = p.key;
  row.words[clockColumn] =
      select(isAlive(p), ((Uint(p.age) - now) << 16u) | Uint(p.life), Uint(0u));
  return row;
}

Particle unpackParticle(IN(Row) row, uint now) {
  Particle p;
  p.position = Vec2(uintBitsToFloat(row.words[0]), uintBitsToFloat(row.words[1]));
  p.velocity = Vec2(uintBitsToFloat(row.words[2]), uintBitsToFloat(row.words[3]));
  p.key = row.words[keyColumn];
  p.age = Int(row.words[clockColumn] + (now << 16u)) >> 16;
  p.life = Int(row.words[clockColumn] & 0xffffu);
  p.travel = Vec2(0.0f);
  p.collided = Bool(false);
  p.tint = Uint(0u);
  p.flight = Uint(0u);
  return p;
}

// Between two fates of one particle.
Particle select(Bool condition, Particle a, Particle b) {
  a.position = select(condition, a.position, b.position);
  a.velocity = select(condition, a.velocity, b.velocity);
  a.key = select(condition, a.key, b.key);
  a.age = select(condition, a.age, b.age);
  a.life = select(condition, a.life, b.life);
  a.travel = select(condition, a.travel, b.travel);
  a.collided = (condition && a.collided) || (!condition && b.collided);
  return a;
}

Float lifeSpent(Particle p) {
  precise Float share = Float(p.age) * roughReciprocal(max(Float(p.life), 1.0f));
  return saturate(share);
}
