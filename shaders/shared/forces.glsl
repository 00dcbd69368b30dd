// A force takes a body and returns its velocity one tick later. Its other arguments are its centre,
// if it has one, and then its parameters in the order of src/scene/forces.def.

#pragma once

#include "shared/body.glsl"
#include "shared/noise.glsl"

Vec2 accelerated(Body body, Vec2 acceleration) {
  precise Vec2 velocity = body.velocity + acceleration * body.dt;
  return velocity;
}

Vec2 offsetFrom(vec2 center, Body body) {
  precise Vec2 offset = body.position - Vec2(center);
  return offset;
}

// The field of a soft source, 2·s·c·d / (|d|² + c²): zero at the centre, s at the core's radius c,
// and falling as 1/|d| beyond it, as gravity does in a plane.
Vec2 softSource(Vec2 offset, Float strength, float core) {
  precise Float softened = exactDot(offset, offset) + core * core;
  precise Vec2 acceleration = offset * (strength * (2.0f * core) * roughReciprocal(softened));
  return acceleration;
}

// An outward acceleration with the same strength at every distance.
Vec2 radialPush(Vec2 offset, Float strength) {
  precise Vec2 acceleration = exactNormalize(offset) * strength;
  return acceleration;
}

Vec2 pulledTo(Vec2 anchor, Body body, Float stiffness) {
  precise Vec2 pull = (anchor - body.position) * stiffness;
  return accelerated(body, pull);
}

Vec2 gravityForce(Body body, vec2 acceleration) { return accelerated(body, Vec2(acceleration)); }

// `kept` is the fraction of the velocity that is left after one tick of drag.
Vec2 frictionForce(Body body, vec2 kept) {
  precise Vec2 velocity = body.velocity * Vec2(kept);
  return velocity;
}

Vec2 windForce(Body body, vec2 air, float kept) {
  precise Vec2 velocity = Vec2(air) + (body.velocity - Vec2(air)) * kept;
  return velocity;
}

Vec2 swirlForce(Body body, vec2 center, Float strength, float core) {
  return accelerated(body, perpendicular(softSource(offsetFrom(center, body), strength, core)));
}

Vec2 attractorForce(Body body, vec2 center, Float strength, float core) {
  return accelerated(body, -softSource(offsetFrom(center, body), strength, core));
}

Vec2 repellerForce(Body body, vec2 center, Float strength, float core) {
  return accelerated(body, softSource(offsetFrom(center, body), strength, core));
}

Vec2 radialForce(Body body, vec2 center, Float strength) {
  return accelerated(body, radialPush(offsetFrom(center, body), strength));
}

Vec2 tangentialForce(Body body, vec2 center, Float strength) {
  return accelerated(body, perpendicular(radialPush(offsetFrom(center, body), strength)));
}

Vec2 springForce(Body body, vec2 center, Float stiffness) {
  return pulledTo(Vec2(center), body, stiffness);
}

Vec2 homeForce(Body body, Float stiffness) { return pulledTo(body.home, body, stiffness); }

// The curl of a noise potential has no divergence, so particles do not bunch up.
Vec2 turbulenceForce(Body body, Float strength, float scale, NoiseState noise, int octaves) {
  precise Vec2 point = body.position * reciprocal(Float(scale));
  precise Float amplitude = strength * 0.34f;  // Brings the mean slope to 1.
  precise Vec2 slope = Vec2(0.0f);
  for (int octave = 0; octave < octaves; ++octave) {
    slope = slope + noiseAt(point, noise.seed + uint(octave), noise.phase).slope * amplitude;
    point = point * 2.0f;
    amplitude = amplitude * 0.6f;
  }
  return accelerated(body, perpendicular(slope));
}

Float valueFor(Body body, IN(Interval) interval, uint seed) {
  if (interval.span == 0.0f) {
    return Float(interval.low);
  }
  return randomIn(interval, body.key, seed);
}

// A force's falloff, (1 - d²/r²)², which is 1 at its centre and 0 at its reach r.
Float reachAt(Body body, vec2 center, float inverseReachSquared) {
  Vec2 offset = offsetFrom(center, body);
  precise Float nearness = 1.0f - exactDot(offset, offset) * inverseReachSquared;
  precise Float weight = saturate(nearness) * nearness;
  return weight;
}

Vec2 withinReach(Body body, Vec2 forced, vec2 center, float inverseReachSquared) {
  if (inverseReachSquared == 0.0f) {
    return forced;
  }
  return lerp(body.velocity, forced, reachAt(body, center, inverseReachSquared));
}
