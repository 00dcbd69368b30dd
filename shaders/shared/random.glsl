// Stateless random numbers. A particle carries one key, and each of its traits is a hash of that
// key and a purpose, so no trait needs storage.

#pragma once

#include "shared/blocks.glsl"
#include "shared/space.glsl"

const uint forPlace = 1u;
const uint forReach = 2u;
const uint forArm = 3u;
const uint forArmOffset = 4u;
const uint forClump = 5u;
const uint forScatter = 6u;
const uint forScatterAngle = 7u;
const uint forAngle = 8u;
const uint forSpeed = 9u;
const uint forLife = 10u;
const uint forFlow = 11u;
const uint forRelease = 12u;
const uint forOrbit = 13u;
const uint forStartRadius = 14u;
const uint forEndRadius = 15u;
const uint forBounce = 16u;
const uint forScale = 17u;
const uint forVelocityX = 18u;
const uint forVelocityY = 19u;
const uint forLanding = 20u;
const uint forFlight = 21u;
const uint forFlightDistance = 22u;
const uint forFlightDirection = 23u;
const uint forFlightCurve = 24u;
const uint forCell = 25u;
const uint forDepth = 26u;
const uint forVelocityZ = 27u;
const uint forLens = 28u;
const uint forVolume = 29u;
const uint forRampPlace = 32u;  // One for each ramp.
const uint forStop = 64u;       // One for each stop of each ramp.

// A bijection in which every input bit reaches every output bit. The multipliers are the
// "lowbias32" pair from Chris Wellons's search.
Uint hash(Uint x) {
  x = (x ^ (x >> 16u)) * 0x7feb352du;
  x = (x ^ (x >> 15u)) * 0x846ca68bu;
  return x ^ (x >> 16u);
}

Uint randomBits(Uint key, uint purpose) { return hash(key + purpose * goldenStep); }

// The top 24 bits, as a number in [0, 1).
Float fraction(Uint bits) {
  precise Float scaled = Float(Int(bits >> 8u)) * 5.96046448e-8f;
  return scaled;
}

Float random(Uint key, uint purpose) { return fraction(randomBits(key, purpose)); }

// The R2 sequence: points that fill the unit square evenly, from its centre on.
Vec2 r2Point(Uint index) {
  return Vec2(fraction(index * 0xc13fa9a9u + 0x80000000u),
              fraction(index * 0x91e10da5u + 0x80000000u));
}

// Four numbers in [0, 1) from one hash, each fine enough for a colour channel.
Vec4 randomChannels(Uint key, uint purpose) {
  Uint bits = randomBits(key, purpose);
  return Vec4(fraction(bits), fraction(bits << 10u), fraction(bits << 20u),
              fraction(bits * goldenStep));
}

// In (-1, 1) and densest at 0: the difference of two uniform numbers.
Float triangular(Uint bits) {
  precise Float difference = fraction(bits) - fraction(hash(bits));
  return difference;
}

Float randomIn(IN(Interval) interval, Uint key, uint purpose) {
  Uint bits = randomBits(key, purpose);
  precise Float share = fraction(bits);
  if (interval.distribution == distTriangular) {
    share = 0.5f + 0.5f * triangular(bits);
  } else if (interval.distribution == distShell) {
    // Depth is uniform over a sphere's surface, which leaves this much of its radius in view.
    share = 1.0f - share * share;
    share = exactSqrt(share);
  }
  precise Float value = interval.low + interval.span * share;
  return value;
}

// A unit vector, uniform over the cap of the sphere where x is `least` or more. By Archimedes'
// theorem, x itself is then uniform.
Vec3 randomInCap(Float least, Uint key, uint purpose) {
  Uint bits = randomBits(key, purpose);
  Float x = lerp(Float(1.0f), least, fraction(hash(bits)));
  precise Float squared = 1.0f - x * x;
  precise Vec2 ring = direction(fraction(bits)) * exactSqrt(max(squared, 0.0f));
  return Vec3(x, ring.x, ring.y);
}

Vec randomDirection(Uint key, uint purpose) {
  if (dimensions == 2) {
    return withDepth(direction(random(key, purpose)), Float(0.0f));
  }
  return Vec(randomInCap(Float(-1.0f), key, purpose));
}

// A direction within a range of turns. In 3D, that fan is revolved about its middle into a cone.
Vec randomHeading(IN(Interval) turns, Uint key, uint purpose) {
  if (dimensions == 2) {
    return withDepth(direction(randomIn(turns, key, purpose)), Float(0.0f));
  }
  precise Float halfSpan = Float(turns.span) * 0.5f;
  precise Float middle = halfSpan + turns.low;
  Float least = direction(min(abs(halfSpan), 0.5f)).x;
  return Vec(rotate(randomInCap(least, key, purpose), direction(middle)));
}
