// What becomes of a slot in one tick: its particle moves and may die, and a birth may fall due.

#pragma once

#include "shared/family.glsl"
#include "shared/motion.glsl"

Vec2 wrapped(IN(Kinematics) kinematics, Vec2 position) {
  precise Vec2 laps = position * Vec2(kinematics.inverseStage);
  precise Vec2 within = position - roundDown(laps) * Vec2(kinematics.stage);
  return settle(within);
}

// A particle outside the stage that is heading for it has not left.
Bool isLost(IN(Kinematics) kinematics, Particle p) {
  precise Vec2 middle = Vec2(kinematics.stage) * 0.5f;
  precise Vec2 offset = p.position - middle;
  precise Vec2 bound = middle + kinematics.margin;
  precise Vec2 outward = offset * p.velocity;
  return p.position.y > kinematics.floorLevel || (abs(offset.x) > bound.x && outward.x >= 0.0f) ||
         (abs(offset.y) > bound.y && outward.y >= 0.0f);
}

struct Fate {
  Particle survivor;  // Its life is 0 if it has died.
  Bool reborn;
  Particle moved;  // These two are for its children.
  Uint occasions;
};

Fate fateOf(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Particle p) {
  Bool wasAlive = isAlive(p) && slot < source.births.fresh;
  Bool alive = wasAlive;
  if (anyLane(wasAlive)) {
    p = move(source, dynamics, slot, p);
    if (FORM(dynamics).wraps != 0) {
      p.position = wrapped(dynamics.kinematics, p.position);
    }
    if (FORM(dynamics).diesOfAge != 0) {
      alive = alive && p.age < p.life;
    }
    if (FORM(dynamics).diesOfPlace != 0) {
      Bool sheltered = Bool(FORM(dynamics).landing != releaseNone) && p.age <= 0;
      alive = alive && (sheltered || !isLost(dynamics.kinematics, p));
    }
    if (FORM(dynamics).diesOfCollision != 0) {
      alive = alive && !p.collided;
    }
  }

  Fate fate;
  fate.moved = p;
  fate.occasions = occasionBit(atDeath, wasAlive && !alive) |
                   occasionBit(atCollision, wasAlive && p.collided) |
                   occasionBit(inLife, alive && (p.age > 0 || inner(p.travel, p.travel) > 1e-6f));
  fate.reborn = Bool(false);
  if (FORM(dynamics).hasParent != 0) {
    fate.reborn = isCalled(source, slot);
    alive = alive && !fate.reborn;
  } else if (anyLane(!alive)) {
    fate.reborn = !alive && (takesTurn(source.births, slot) || isFilled(source.births, slot) ||
                             (wasAlive && Bool(source.births.onDeath != 0)));
  }
  p.life = select(alive, p.life, Int(0));
  fate.survivor = p;
  return fate;
}
