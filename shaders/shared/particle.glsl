// A particle, and how it is packed into words between ticks.

#pragma once

#include "shared/blocks.glsl"
#include "shared/space.glsl"

struct Particle {
  Vec position;
  Vec velocity;
  Uint key;
  Int age;        // Ticks; negative while it waits for its release.
  Int life;       // Ticks; 0 marks an empty slot.
  Vec travel;     // The last tick's displacement, for streaks. It is not stored.
  Bool collided;  // This is not stored either.
  Uint tint;    // The parent's colour as RGB bytes, with its strength in the top byte, or a sampled
                // colour.
  Uint flight;  // The departure age in the high half, and the landing age in the low half.
};

Bool isAlive(Particle p) { return p.life > 0; }

Int nextAge(Particle p) { return select(p.age < maxAge, p.age + 1, p.life); }

// The map of a layer's columns.
const int particleColumns = dimensions == 3 ? columnsIn3d : columnsIn2d;
const int tintColumn = particleColumns + tintExtra;
const int flightColumn = particleColumns + flightExtra;

// One slot of a pool: a word from each column. A 2D layer leaves the last two alone.
struct Row {
  Uint words[columnsIn3d];
};

// The index of a slot's word in a pool with `columnCount` columns.
Uint wordPlace(Uint slot, int column, uint columnCount) {
  return ((slot >> 5u) * columnCount + uint(column)) * blockSlots + (slot & (blockSlots - 1u));
}

// The other columns change at every tick. These seldom do, so loops compare before storing.
bool isSteady(int column) { return column == keyColumn || column == clockColumn; }

// `now` counts the ticks that the pool has been stepped. The clock word holds the age minus `now`,
// so it does not change between birth and death.
Row packParticle(Particle p, uint now) {
  Row row;
  row.words[0] = floatBitsToUint(p.position.x);
  row.words[1] = floatBitsToUint(p.position.y);
  row.words[2] = floatBitsToUint(p.velocity.x);
  row.words[3] = floatBitsToUint(p.velocity.y);
  row.words[depthColumn] = floatBitsToUint(depthOf(p.position));
  row.words[depthVelocityColumn] = floatBitsToUint(depthOf(p.velocity));
  row.words[keyColumn] = p.key;
  row.words[clockColumn] =
      select(isAlive(p), ((Uint(p.age) - now) << 16u) | Uint(p.life), Uint(0u));
  return row;
}

Vec vectorIn(IN(Row) row, int xColumn, int zColumn) {
  return withDepth(
      Vec2(uintBitsToFloat(row.words[xColumn]), uintBitsToFloat(row.words[xColumn + 1])),
      dimensions == 3 ? uintBitsToFloat(row.words[zColumn]) : Float(0.0f));
}

Particle unpackParticle(IN(Row) row, uint now) {
  Particle p;
  p.position = vectorIn(row, 0, depthColumn);
  p.velocity = vectorIn(row, 2, depthVelocityColumn);
  p.key = row.words[keyColumn];
  p.age = Int(row.words[clockColumn] + (now << 16u)) >> 16;
  p.life = Int(row.words[clockColumn] & 0xffffu);
  p.travel = Vec(0.0f);
  p.collided = Bool(false);
  p.tint = Uint(0u);
  p.flight = Uint(0u);
  return p;
}

// Selects between two states of one particle. The tint and the flight always come from `a`.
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
