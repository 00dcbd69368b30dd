// Decides which slots spawn in a tick, and samples the emitter shapes.

#pragma once

#include "shared/noise.glsl"

Uint phaseInWindow(IN(Births) births, Uint slot) {
  Uint phase = (slot - births.first) * births.stride;
  return phase - births.start + select(phase < births.start, Uint(births.modulus), Uint(0u));
}

Bool takesTurn(IN(Births) births, Uint slot) {
  return slot - births.first < births.pool && phaseInWindow(births, slot) < births.width;
}

// Whether a slot that has never been used starts full.
Bool isFilled(IN(Births) births, Uint slot) {
  return slot >= births.fresh && Bool(births.fill != fillNone);
}

Uint particleKey(IN(Births) births, Uint slot) {
  return hash(hash(slot - births.first) + births.seed);
}

// A fraction of the radius. Focus 0 is uniform over the disc's area, and 1 crowds the centre.
Float focusedReach(IN(Emitter) emitter, Uint key) {
  Float u = random(key, forReach);
  precise Float crowded = u * (0.2f + 0.8f * u * u * u);
  return lerp(exactSqrt(u), crowded, Float(emitter.focus));
}

Vec2 pointInBox(IN(Emitter) emitter, Uint key) {
  precise Vec2 point =
      (Vec2(random(key, forPlace), random(key, forReach)) - 0.5f) * Vec2(emitter.size);
  return point;
}

Vec2 pointInDisc(IN(Emitter) emitter, Uint key) {
  precise Vec2 point =
      direction(random(key, forPlace)) * (focusedReach(emitter, key) * emitter.radius);
  return point;
}

Vec2 pointOnRing(IN(Emitter) emitter, Uint key) {
  precise Float radius = emitter.radius + (random(key, forReach) - 0.5f) * emitter.thickness;
  precise Vec2 point = direction(random(key, forPlace)) * radius;
  return point;
}

// An arm's angle grows with the square root of the radius, so it winds tightest at the centre.
Vec2 pointOnSpiral(IN(Emitter) emitter, Uint key) {
  Float reach = focusedReach(emitter, key);
  precise Float arm = random(key, forArm) * emitter.arms;
  Float side = triangular(randomBits(key, forArmOffset));
  precise Float across = side * (0.25f + 0.75f * side * side) * emitter.armWidth;
  precise Float turns =
      (exactTrunc(arm) + across) * emitter.inverseArms + exactSqrt(reach) * emitter.twist;
  precise Vec2 point = direction(turns) * (reach * emitter.radius);
  return point;
}

// `site` packs a pixel's x and y. The first visit samples the pixel's centre, and later visits fill
// it evenly with the R2 sequence, so that an enlarged image has no holes.
Vec2 pointInImage(IN(Emitter) emitter, Uint site, Uint visit) {
  Vec2 pixel = Vec2(Float(Int(site & 0xffffu)), Float(Int(site >> 16u)));
  precise Vec2 point =
      Vec2(emitter.imageCorner) + (pixel + (r2Point(visit) * 0.98f + 0.01f)) * emitter.imagePixel;
  return point;
}

// The particles of one clump share the key that decides their position.
Uint clumpKey(IN(Emitter) emitter, Uint key) {
  Float u = random(key, forClump);
  precise Float clump = u * u * emitter.clumps;  // Squaring gives a few large clumps, many small.
  return hash(Uint(Int(clump)) + emitter.seed);
}

// A random offset that is densest at the centre and thins out towards the `scatter` radius.
Vec2 scatterOffset(IN(Emitter) emitter, Uint key) {
  Float u = abs(triangular(randomBits(key, forScatter)));
  precise Vec2 offset = direction(random(key, forScatterAngle)) * (u * emitter.scatter);
  return offset;
}

// The time, from 0 to 1, at which the release or landing front reaches `offset`.
Float placeInOrder(IN(Emitter) emitter, int order, vec2 wipe, Vec2 offset) {
  precise Float place = 0.5f + exactDot(offset, Vec2(wipe));
  if (order == releaseRadial) {
    place = exactLength(offset) * emitter.releaseScale;
  } else if (order == releaseNoise) {
    precise Vec2 point = offset * (emitter.releaseScale * 2.0f);
    place = 0.5f + 0.55f * noiseAt(point, emitter.seed, 0u).value;
  }
  return saturate(place);
}

// The ticks until a particle lands at `offset`.
Int landingDelay(IN(Emitter) emitter, IN(Assembly) assembly, int order, Vec2 offset, Uint key) {
  Float jittered = lerp(placeInOrder(emitter, order, assembly.wipe, offset),
                        random(key, forLanding), Float(assembly.jitter));
  precise Float delay = assembly.firstLanding + assembly.landingSpan * jittered + 0.5f;
  return Int(delay);
}

// The ticks that a particle born at `offset` waits before it is released.
Int releaseDelay(IN(Emitter) emitter, int order, Vec2 offset, Uint key) {
  Float jittered = lerp(placeInOrder(emitter, order, emitter.wipe, offset), random(key, forRelease),
                        Float(emitter.releaseJitter));
  precise Float delay = emitter.releaseStart + emitter.releaseSpan * jittered + 0.5f;
  return Int(delay);
}
