// When and where an emitter gives birth.

#pragma once

#include "shared/noise.glsl"

// How far a slot's phase lies past the start of this tick's window.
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

// A share of the radius: even over the disc's area at focus 0, crowding the centre towards 1.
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

// Arms wind as the root of the radius: tightly near the centre, opening outwards.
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

// `site` names a pixel. Its first visit takes the centre, and later ones fill it evenly by steps of
// the plastic ratio, so an enlarged image has no holes.
Vec2 pointInImage(IN(Emitter) emitter, Uint site, Uint visit) {
  Vec2 pixel = Vec2(Float(Int(site & 0xffffu)), Float(Int(site >> 16u)));
  precise Vec2 point =
      Vec2(emitter.imageCorner) + (pixel + (r2Point(visit) * 0.98f + 0.01f)) * emitter.imagePixel;
  return point;
}

// Particles of one clump share the key that places them.
Uint clumpKey(IN(Emitter) emitter, Uint key) {
  Float u = random(key, forClump);
  precise Float clump = u * u * emitter.clumps;  // Squaring makes a few clumps rich and many poor.
  return hash(Uint(Int(clump)) + emitter.seed);
}

// A soft spot with a dense middle and a thin edge.
Vec2 scatterOffset(IN(Emitter) emitter, Uint key) {
  Float u = abs(triangular(randomBits(key, forScatter)));
  precise Vec2 offset = direction(random(key, forScatterAngle)) * (u * emitter.scatter);
  return offset;
}

// When a front that crosses the emitter reaches `offset` from its centre, from 0 to 1.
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

// Ticks until a particle lands at `offset`.
Int landingDelay(IN(Emitter) emitter, IN(Assembly) assembly, int order, Vec2 offset, Uint key) {
  Float ragged = lerp(placeInOrder(emitter, order, assembly.wipe, offset), random(key, forLanding),
                      Float(assembly.jitter));
  precise Float delay = assembly.firstLanding + assembly.landingSpan * ragged + 0.5f;
  return Int(delay);
}

// Ticks for which a particle born at `offset` waits there.
Int releaseDelay(IN(Emitter) emitter, int order, Vec2 offset, Uint key) {
  Float ragged = lerp(placeInOrder(emitter, order, emitter.wipe, offset), random(key, forRelease),
                      Float(emitter.releaseJitter));
  precise Float delay = emitter.releaseStart + emitter.releaseSpan * ragged + 0.5f;
  return Int(delay);
}
