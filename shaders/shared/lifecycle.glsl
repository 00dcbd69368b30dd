// Steps a slot by one tick: its particle moves and may die, and the slot may be due to respawn.

#pragma once

#include "shared/motion.glsl"
#include "shared/sub_emitters.glsl"

Vec wrapped(IN(Kinematics) kinematics, Vec position) {
  precise Vec2 periods = planar(position) * Vec2(kinematics.inverseStage);
  precise Vec2 within = planar(position) - exactFloor(periods) * Vec2(kinematics.stage);
  return withDepth(flushTiny(within), depthOf(position));
}

// A particle that is outside the stage but moving towards it does not count as having left.
Bool hasLeftStage(IN(Kinematics) kinematics, Particle p) {
  precise Vec2 middle = Vec2(kinematics.stage) * 0.5f;
  precise Vec2 offset = planar(p.position) - middle;
  precise Vec2 bound = middle + kinematics.margin;
  precise Vec2 outward = offset * planar(p.velocity);
  return p.position.y > kinematics.floorLevel || (abs(offset.x) > bound.x && outward.x >= 0.0f) ||
         (abs(offset.y) > bound.y && outward.y >= 0.0f);
}

struct StepResult {
  Particle survivor;  // Its life is 0 if it has died.
  Bool reborn;
  Particle moved;  // This and `spawnEvents` are only used for sub-emitters.
  Uint spawnEvents;
};

StepResult stepSlot(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Particle p) {
  Bool wasAlive = isAlive(p) && slot < source.births.fresh;
  Bool alive = wasAlive;
  if (anyLane(wasAlive)) {
    p = move(source, dynamics, slot, p);
    if (KEY(dynamics).wraps != 0) {
      p.position = wrapped(dynamics.kinematics, p.position);
    }
    if (KEY(dynamics).diesOfAge != 0) {
      alive = alive && p.age < p.life;
    }
    if (KEY(dynamics).diesOfPlace != 0) {
      Bool inFlight = Bool(KEY(dynamics).landing != releaseNone) && p.age <= 0;
      alive = alive && (inFlight || !hasLeftStage(dynamics.kinematics, p));
    }
    if (KEY(dynamics).diesOfCollision != 0) {
      alive = alive && !p.collided;
    }
  }

  StepResult result;
  result.moved = p;
  result.spawnEvents =
      spawnEventBit(spawnOnDeath, wasAlive && !alive) |
      spawnEventBit(spawnOnCollision, wasAlive && p.collided) |
      spawnEventBit(spawnWhileAlive, alive && (p.age > 0 || exactDot(p.travel, p.travel) > 1e-6f));
  result.reborn = Bool(false);
  if (KEY(dynamics).hasParent != 0) {
    result.reborn = isSpawnRequested(source, slot);
    alive = alive && !result.reborn;
  } else if (anyLane(!alive)) {
    result.reborn = !alive && (takesTurn(source.births, slot) || isFilled(source.births, slot) ||
                               (wasAlive && Bool(source.births.onDeath != 0)));
  }
  p.life = select(alive, p.life, Int(0));
  result.survivor = p;
  return result;
}
