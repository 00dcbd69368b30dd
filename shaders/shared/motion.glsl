// How a living particle moves through one tick.

#pragma once

#include "shared/birthplace.glsl"
#include "shared/flight.glsl"
#include "shared/forces.glsl"
#include "shared/particle.glsl"
#include "shared/picture_obstacles.glsl"

// Each device defines these two. The first applies fields and formulas, and the second the rest.
Flow applyFields(IN(Couplings) fields, Particle p);
Vec applyForces(IN(Forces) forces, Body body);

struct Dynamics {
  MotionKey key;
  Kinematics kinematics;
  Forces forces;
  Obstacles obstacles;
  Couplings fields;
};

// Prepares a position for storage, and snaps it to whole pixels if the layer asks for that.
Vec placed(IN(MotionKey) key, Vec position) {
  Vec flushed = flushTiny(position);
  return key.snaps != 0 ? flushTiny(withDepth(Vec2(exactTrunc(flushed.x), exactTrunc(flushed.y)),
                                              exactTrunc(depthOf(flushed))))
                        : flushed;
}

Vec spiralPosition(IN(Kinematics) spiral, IN(Interval) startAngle, Particle p) {
  precise Float turns = randomIn(startAngle, p.key, forAngle) +
                        randomIn(spiral.angularSpeed, p.key, forOrbit) * Float(max(p.age, 0));
  Float radius = lerp(randomIn(spiral.startRadius, p.key, forStartRadius),
                      randomIn(spiral.endRadius, p.key, forEndRadius), lifeSpent(p));
  precise Vec2 position = Vec2(spiral.center) + direction(turns) * radius;
  return withDepth(position, Float(spiral.center.z));
}

// x uses the updated y, which closes the orbit. Plain Euler steps would spiral outwards.
Vec orbitPosition(IN(Kinematics) orbit, Particle p) {
  precise Float w = randomIn(orbit.angularSpeed, p.key, forOrbit) * tau;
  precise Float y = p.position.y + w * (p.position.x - orbit.center.x);
  precise Float x = p.position.x - w * (y - orbit.center.y);
  return withDepth(Vec2(x, y), depthOf(p.position));
}

Body drift(IN(MotionKey) key, Flow flow, Body body) {
  Vec netVelocity = key.coupled != 0 ? travelVelocity(flow, body.velocity) : body.velocity;
  precise Vec position = body.position + netVelocity * body.dt;
  body.position = placed(key, position);
  return body;
}

// Tells an impact from resting contact, where the surface only cancels this tick's forces.
Bool isImpact(Vec before, Vec forced, Vec rebounded) {
  precise Vec push = forced - before;
  precise Vec impulse = rebounded - forced;
  precise Float least = exactDot(push, push) * 16.0f + 1.0f;
  return exactDot(impulse, impulse) > least;
}

// Symplectic Euler: a kick and a drift, in either order.
Particle moveFreely(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Particle p) {
  Body body;
  body.position = p.position;
  body.velocity = p.velocity;
  body.home = KEY(dynamics).needsHome != 0 ? homeOf(source, slot, p.key) : p.position;
  body.key = p.key;
  body.dt = dynamics.kinematics.dt;
  Flow flow = freeFlow(body.velocity);
  if (KEY(dynamics).coupled != 0) {
    flow = applyFields(dynamics.fields, p);
    body.velocity = flow.velocity;
  }
  if (KEY(dynamics).movesFirst != 0) {
    body = drift(KEY(dynamics), flow, body);
  }
  body.velocity = flushTiny(applyForces(dynamics.forces, body));
  if (KEY(dynamics).movesFirst == 0) {
    body = drift(KEY(dynamics), flow, body);
  }
  if (KEY(dynamics).obstacleCount + KEY(dynamics).pictureCount > 0) {
    Vec forced = body.velocity;
    if (KEY(dynamics).obstacleCount > 0) {
      body = collide(dynamics.obstacles, p.position, body);
    }
    if (KEY(dynamics).pictureCount > 0) {
      body = collideWithPictures(dynamics.obstacles, p.position, body);
    }
    if (KEY(dynamics).feelsCollisions != 0) {
      p.collided = isImpact(p.velocity, forced, body.velocity);
    }
    body.position = flushTiny(body.position);
    body.velocity = flushTiny(body.velocity);
  }
  p.position = body.position;
  p.velocity = body.velocity;
  return p;
}

// These motions set the position directly, and derive the velocity from the step.
Particle moveDirectly(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Particle p) {
  int motion = KEY(dynamics).motion;
  Vec target = motion == moveOrbit    ? orbitPosition(dynamics.kinematics, p)
               : motion == moveSpiral ? spiralPosition(dynamics.kinematics, source.emitter.angle, p)
                                      : homeOf(source, slot, p.key);
  Vec position = placed(KEY(dynamics), target);
  precise Vec velocity = (position - p.position) * dynamics.kinematics.tickRate;
  p.position = position;
  p.velocity = flushTiny(velocity);
  return p;
}

// Steers an assembling particle. Forces bend its flight, and fade out over the second half so that
// it lands gently. After landing it follows the emitter, and stores its launch velocity.
Particle steered(IN(Source) source, IN(Kinematics) kinematics, Uint slot, Particle p, Vec forced) {
  Vec offset = birthOffset(source, slot, p.key);
  precise Vec home = Vec(source.emitter.at) + offset;
  Int steps = max(landingAge(p) - p.age + 1, 1);
  precise Vec toHome = home - p.position;
  precise Float forceWeight =
      Float(steps * 2) * reciprocal(Float(max(landingAge(p) - departureAge(p), 1)));
  precise Vec free = lerp(p.velocity, forced, saturate(forceWeight)) * kinematics.dt;
  Vec step = guidedStep(toHome, free, Float(steps));
  precise Vec position = p.position + step;
  precise Vec velocity = step * kinematics.tickRate;
  Particle flown = p;
  flown.position = flushTiny(select(steps > 1, position, home));
  flown.velocity = flushTiny(select(steps > 1, velocity, launchVelocity(source, offset, p.key)));
  return flown;
}

Particle advanced(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Particle p) {
  return KEY(dynamics).motion == moveFree ? moveFreely(source, dynamics, slot, p)
                                          : moveDirectly(source, dynamics, slot, p);
}

// An assembling particle waits, flies, is held at its home, and then moves like any other.
Particle assembling(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Particle p,
                    Particle free) {
  Bool steers = p.age <= 0 && p.age > departureAge(p) &&
                (p.age <= landingAge(p) || Bool(source.assembly.shifts != 0));
  Particle unsteered = select(p.age > 0, free, p);
  return anyLane(steers)
             ? select(steers, steered(source, dynamics.kinematics, slot, p, free.velocity),
                      unsteered)
             : unsteered;
}

// Moves by one tick without wrapping, death or birth, so frames between ticks can use it too.
Particle move(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Particle p) {
  p.age = nextAge(p);
  p.travel = Vec(0.0f);
  bool assembles = KEY(dynamics).landing != releaseNone;
  if (assembles && KEY(dynamics).release == releaseNone) {
    p.age = min(p.age, 0);
  }
  Particle free = p;
  if (!assembles || anyLane(p.age > 0 || (p.age > departureAge(p) && p.age < landingAge(p)))) {
    free = advanced(source, dynamics, slot, p);
  }
  Particle moved = assembles ? assembling(source, dynamics, slot, p, free) : free;
  precise Vec travel = moved.position - p.position;
  moved.travel = travel;
  return KEY(dynamics).release != releaseNone && !assembles ? select(p.age > 0, moved, p) : moved;
}

// Whether a preview needs the next tick's motion. Smoke takes its streaks from the velocity.
bool looksAhead(IN(DrawingKey) key, float between) {
  return between != 0.0f || (key.streaks != 0 && key.blend != blendSmoke);
}

// Interpolates the particle a fraction `share` of the way through the next tick.
Particle betweenTicks(IN(Source) source, IN(Dynamics) dynamics, Uint slot, Particle p,
                      float share) {
  Vec travel = move(source, dynamics, slot, p).travel;
  precise Vec position = p.position + travel * share;
  p.position = position;
  p.travel = travel;
  return p;
}
