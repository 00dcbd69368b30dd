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

// A fraction of the radius. Focus 0 gives `even`, and 1 crowds the centre.
Float focused(IN(Emitter) emitter, Float even, Float u) {
  precise Float crowded = u * (0.2f + 0.8f * u * u * u);
  return lerp(even, crowded, Float(emitter.focus));
}

Float focusedReach(IN(Emitter) emitter, Uint key) {
  Float u = random(key, forReach);
  return focused(emitter, exactSqrt(u), u);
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

Float radiusInShell(IN(Emitter) emitter, Uint key) {
  precise Float radius = emitter.radius + (random(key, forReach) - 0.5f) * emitter.thickness;
  return radius;
}

Vec2 pointOnRing(IN(Emitter) emitter, Uint key) {
  precise Vec2 point = direction(random(key, forPlace)) * radiusInShell(emitter, key);
  return point;
}

Vec pointOnSphere(IN(Emitter) emitter, Uint key) {
  precise Vec point = randomDirection(key, forPlace) * radiusInShell(emitter, key);
  return point;
}

// The largest of n uniform numbers is distributed as the radius is in a ball of n dimensions.
Vec pointInBall(IN(Emitter) emitter, Uint key) {
  Float u = random(key, forReach);
  Float even = max(max(u, random(key, forArm)), dimensions == 3 ? random(key, forDepth) : u);
  precise Vec point = randomDirection(key, forPlace) * (focused(emitter, even, u) * emitter.radius);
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

// A model's site has 16 bits for each of x and y in one word, and for z and a normal in another.
Vec pointOnModel(IN(Emitter) emitter, Uint place, Uint depth) {
  Vec steps = withDepth(Vec2(Float(Int(place & 0xffffu)), Float(Int(place >> 16u))),
                        Float(Int(depth & 0xffffu)));
  precise Vec point = (steps - 32767.5f) * emitter.imagePixel;
  return point;
}

Bool hasNormal(Uint depth) { return depth > 0xffffu; }

// The normal is two bytes of an octahedral map.
Vec3 normalOnModel(Uint depth) {
  precise Vec2 folded =
      (Vec2(Float(Int((depth >> 16u) & 255u)), Float(Int(depth >> 24u))) - 128.0f) * 0.00787401575f;
  precise Float z = 1.0f - abs(folded.x) - abs(folded.y);
  precise Vec2 unfolded = folded + Vec2(signOf(folded.x), signOf(folded.y)) * min(z, 0.0f);
  return exactNormalize(Vec3(unfolded.x, unfolded.y, z));
}

// The particles of one clump share the key that decides their position.
Uint clumpKey(IN(Emitter) emitter, Uint key) {
  Float u = random(key, forClump);
  precise Float clump = u * u * emitter.clumps;  // Squaring gives a few large clumps, many small.
  return hash(Uint(Int(clump)) + emitter.seed);
}

// A random offset that is densest at the centre and thins out towards the `scatter` radius.
Vec scatterOffset(IN(Emitter) emitter, Uint key) {
  Float u = abs(triangular(randomBits(key, forScatter)));
  precise Vec offset = randomDirection(key, forScatterAngle) * (u * emitter.scatter);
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
