// A force takes a body and returns its velocity one tick later. Its other arguments are its centre,
// if it has one, and then its parameters in the order of src/scene/forces.def.

#pragma once

#include "shared/body.glsl"
#include "shared/noise.glsl"

Vec accelerated(Body body, Vec acceleration) {
  precise Vec velocity = body.velocity + acceleration * body.dt;
  return velocity;
}

Vec offsetFrom(vec center, Body body) {
  precise Vec offset = body.position - Vec(center);
  return offset;
}

// The field of a soft source, 2·s·c·d / (|d|² + c²): zero at the centre, s at the core's radius c,
// and falling as 1/|d| beyond it, as gravity does in a plane.
Vec softSource(Vec offset, Float strength, float core) {
  precise Float softened = exactDot(offset, offset) + core * core;
  precise Vec acceleration = offset * (strength * (2.0f * core) * roughReciprocal(softened));
  return acceleration;
}

// An outward acceleration with the same strength at every distance.
Vec radialPush(Vec offset, Float strength) {
  precise Vec acceleration = exactNormalize(offset) * strength;
  return acceleration;
}

Vec pulledTo(Vec anchor, Body body, Float stiffness) {
  precise Vec pull = (anchor - body.position) * stiffness;
  return accelerated(body, pull);
}

Vec gravityForce(Body body, vec acceleration) { return accelerated(body, Vec(acceleration)); }

// `kept` is the fraction of the velocity that is left after one tick of drag.
Vec frictionForce(Body body, vec kept) {
  precise Vec velocity = body.velocity * Vec(kept);
  return velocity;
}

Vec windForce(Body body, vec air, float kept) {
  precise Vec velocity = Vec(air) + (body.velocity - Vec(air)) * kept;
  return velocity;
}

Vec swirlForce(Body body, vec center, Float strength, float core, vec axis) {
  Vec offset = offAxis(offsetFrom(center, body), axis);
  return accelerated(body, around(softSource(offset, strength, core), axis));
}

Vec attractorForce(Body body, vec center, Float strength, float core) {
  return accelerated(body, -softSource(offsetFrom(center, body), strength, core));
}

Vec repellerForce(Body body, vec center, Float strength, float core) {
  return accelerated(body, softSource(offsetFrom(center, body), strength, core));
}

Vec radialForce(Body body, vec center, Float strength) {
  return accelerated(body, radialPush(offsetFrom(center, body), strength));
}

Vec tangentialForce(Body body, vec center, Float strength, vec axis) {
  Vec offset = offAxis(offsetFrom(center, body), axis);
  return accelerated(body, around(radialPush(offset, strength), axis));
}

Vec springForce(Body body, vec center, Float stiffness) {
  return pulledTo(Vec(center), body, stiffness);
}

Vec homeForce(Body body, Float stiffness) { return pulledTo(body.home, body, stiffness); }

// The curl of a noise potential has no divergence, so particles do not bunch up.
Vec turbulenceForce(Body body, Float strength, float scale, NoiseState noise, int octaves) {
  precise Vec point = body.position * reciprocal(Float(scale));
  precise Float amplitude = strength * 0.34f;  // Brings the mean curl to 1.
  precise Vec curl = Vec(0.0f);
  for (int octave = 0; octave < octaves; ++octave) {
    curl = curl + curlAt(point, noise.seed + uint(octave), noise.phase) * amplitude;
    point = point * 2.0f;
    amplitude = amplitude * 0.6f;
  }
  return accelerated(body, curl);
}

Float valueFor(Body body, IN(Interval) interval, uint seed) {
  if (interval.span == 0.0f) {
    return Float(interval.low);
  }
  return randomIn(interval, body.key, seed);
}

// A force's falloff, (1 - d²/r²)², which is 1 at its centre and 0 at its reach r.
Float reachAt(Body body, vec center, float inverseReachSquared) {
  Vec offset = offsetFrom(center, body);
  precise Float nearness = 1.0f - exactDot(offset, offset) * inverseReachSquared;
  precise Float weight = saturate(nearness) * nearness;
  return weight;
}

Vec withinReach(Body body, Vec forced, vec center, float inverseReachSquared) {
  if (inverseReachSquared == 0.0f) {
    return forced;
  }
  return lerp(body.velocity, forced, reachAt(body, center, inverseReachSquared));
}
