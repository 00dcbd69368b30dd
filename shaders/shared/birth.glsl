// The particle that a slot gives birth to.

#pragma once

#include "shared/motion.glsl"

// `headStart` is how much of the tick has passed since the birth.
Particle newborn(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Float headStart) {
  MotionForm form = FORM(dynamics);
  Uint key = birthKey(source.births, slot);
  Vec2 offset = birthOffset(source, slot, key);
  Vec2 velocity = launchVelocity(source, offset, key);
  precise Vec2 position =
      lerp(Vec2(source.emitter.at), Vec2(source.emitter.before), headStart) + offset;
  if (form.release == releaseNone && form.motion == moveFree) {
    precise Vec2 ahead = position + velocity * (headStart * dynamics.kinematics.dt);
    position = FORM(dynamics).obstacleCount > 0
                   ? select(isBlocked(dynamics.obstacles, position, ahead), position, ahead)
                   : ahead;
  }
  precise Float life = randomIn(source.emitter.life, key, forLife) + 0.5f;

  Particle p;
  p.key = key;
  p.age = form.release == releaseNone ? Int(0)
                                      : -releaseDelay(source.emitter, form.release, offset, key);
  p.life = max(Int(life), 1);
  p.velocity = settle(velocity);
  p.travel = Vec2(0.0f);
  p.position = position;
  if (form.motion == moveSpiral) {
    p.position = spiralPosition(dynamics.kinematics, source.emitter.angle, p);
  }
  p.position = placed(form, p.position);
  p.life = select(random(key, forFlow) < source.births.flow, p.life, Int(0));
  return p;
}

// The age at which a particle ends no later than its slot's next turn, even after rounding.
Int midlifeAge(IN(Births) births, Uint slot, Int life) {
  precise Float left =
      fraction(phaseInWindow(births, slot) - births.width) * 0.999999f * Float(life);
  return life - 1 - Int(left);
}

// A birth out of turn takes its head start from the key of the slot's last particle.
Float headStartOf(IN(Births) births, Uint slot, Uint lastKey) {
  Uint lead = births.width - 1u - phaseInWindow(births, slot);
  precise Float inTurn = (Float(Int(lead >> 1u)) * 2.0f + Float(Int(lead & 1u))) * births.headStart;
  Float outOfTurn = select(!isFilled(births, slot) && Bool(births.headStart != 0.0f),
                           fraction(lastKey), Float(0.0f));
  return select(takesTurn(births, slot), inTurn, outOfTurn);
}

// The next particle of a slot.
Particle successor(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Uint lastKey) {
  Particle child = newborn(source, dynamics, slot, headStartOf(source.births, slot, lastKey));
  if (source.births.fill == fillMidlife) {
    child.age = select(isFilled(source.births, slot), midlifeAge(source.births, slot, child.life),
                       child.age);
  }
  return child;
}
