#pragma once

#include "shared/motion.glsl"
#include "shared/sub_emitters.glsl"

// An assembling particle starts at a random offset from its home, or at its parent's spawn event.
Particle withAssemblyFlight(IN(Source) source, IN(Dynamics) dynamics, Vec offset, Particle p) {
  Assembly assembly = source.assembly;
  Int due = landingDelay(source.emitter, assembly, KEY(dynamics).landing, planar(offset), p.key);
  Int landing = min(max(due - assembly.lateness, 1), maxAge);
  Int release = min(max(assembly.lastLanding - assembly.lateness - p.age, landing), maxAge);
  precise Vec home = Vec(source.emitter.at) + offset;
  Int departure = Int(0);
  if (KEY(dynamics).hasParent == 0) {
    precise Float flight = randomIn(assembly.flight, p.key, forFlight) + 0.5f;
    departure = max(landing - max(Int(flight), 1), 0);
    precise Vec origin = home + randomHeading(assembly.direction, p.key, forFlightDirection) *
                                    randomIn(assembly.distance, p.key, forFlightDistance);
    p.position = origin;
  }
  precise Vec toHome = home - p.position;
  precise Float sideways = randomIn(assembly.curve, p.key, forFlightCurve) *
                           dynamics.kinematics.tickRate * reciprocal(Float(landing - departure));
  precise Vec velocity = p.velocity + perpendicular(toHome) * sideways;
  p.velocity = velocity;
  p.age = -release;
  p.flight = packFlight(departure - release, landing - release);
  return p;
}

// The position of the emitter or the parent, `headStart` ticks before the end of this tick.
Event originOf(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Float headStart) {
  Event origin;
  if (KEY(dynamics).hasParent != 0) {
    origin = eventFor(source, slot);
    precise Vec earlier = origin.position - origin.velocity * (headStart * dynamics.kinematics.dt);
    origin.position = earlier;
  } else {
    origin.position = lerp(Vec(source.emitter.at), Vec(source.emitter.before), headStart);
    origin.velocity = Vec(0.0f);
    origin.key = Uint(0u);
    origin.color = Uint(0u);
  }
  return origin;
}

// All particles of a ribbon share one key, which gives them equal traits and identifies the ribbon.
Particle spawnParticle(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Float headStart) {
  MotionKey motion = KEY(dynamics);
  Event origin = originOf(source, dynamics, slot, headStart);
  Uint ownKey = particleKey(source.births, slot);
  Uint key = motion.ribbons != 0 ? hash(origin.key + source.emitter.seed) : ownKey;
  Vec offset = birthOffset(source, slot, key);
  precise Vec velocity = launchVelocity(source, offset, key);
  if (motion.hasParent != 0) {
    velocity = velocity + origin.velocity * source.link.inherit;
  }
  precise Vec position = origin.position + offset;
  if (motion.landing != releaseNone) {
    position = origin.position;
  } else if (motion.release == releaseNone && motion.motion == moveFree) {
    precise Vec ahead = position + velocity * (headStart * dynamics.kinematics.dt);
    Bool blocked = Bool(false);
    if (KEY(dynamics).pictureCount > 0) {
      blocked = isBlockedByAny(dynamics.obstacles, -1, position, ahead);
    } else if (KEY(dynamics).obstacleCount > 0) {
      blocked = isBlocked(dynamics.obstacles, position, ahead);
    }
    position = select(blocked, position, ahead);
  }
  precise Float life = randomIn(source.emitter.life, key, forLife) + 0.5f;

  Particle p;
  p.key = key;
  p.age = motion.release == releaseNone
              ? Int(0)
              : -releaseDelay(source.emitter, motion.release, planar(offset), key);
  p.life = max(Int(life), 1);
  p.position = position;
  p.velocity = velocity;
  p.travel = Vec(0.0f);
  p.collided = Bool(false);
  p.tint = KEY(source).samplesColor != 0 ? lookUp(source.colors, siteIndex(source, slot, key))
                                         : origin.color | source.link.tintShare;
  p.flight = Uint(0u);
  if (motion.landing != releaseNone) {
    p = withAssemblyFlight(source, dynamics, offset, p);
  } else if (motion.motion == moveSpiral) {
    p.position = spiralPosition(dynamics.kinematics, source.emitter.angle, p);
  }
  p.position = placed(motion, p.position);
  p.velocity = flushTiny(p.velocity);
  p.life = select(random(ownKey, forFlow) < source.births.flow, p.life, Int(0));
  return p;
}

// The starting age for prefill. The particle dies by its slot's next turn, even after rounding.
Int midlifeAge(IN(Births) births, Uint slot, Int life) {
  precise Float left =
      fraction(phaseInWindow(births, slot) - births.width) * 0.999999f * Float(life);
  return life - 1 - Int(left);
}

// A birth outside the slot's turn takes a random head start from the previous particle's key.
Float headStartOf(IN(Births) births, Uint slot, Uint lastKey) {
  Uint lead = births.width - 1u - phaseInWindow(births, slot);
  precise Float inTurn = (Float(Int(lead >> 1u)) * 2.0f + Float(Int(lead & 1u))) * births.headStart;
  Float outOfTurn = select(!isFilled(births, slot) && Bool(births.headStart != 0.0f),
                           fraction(lastKey), Float(0.0f));
  return select(takesTurn(births, slot), inTurn, outOfTurn);
}

Particle nextParticle(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Uint lastKey) {
  Particle child = spawnParticle(source, dynamics, slot, headStartOf(source.births, slot, lastKey));
  if (source.births.fill == fillMidlife) {
    child.age = select(isFilled(source.births, slot), midlifeAge(source.births, slot, child.life),
                       child.age);
  }
  return child;
}
