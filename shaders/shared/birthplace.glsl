// Computes a particle's starting position on its emitter, and its launch velocity.

#pragma once

#include "shared/emitters.glsl"

struct Source {
  BirthKey key;
  Births births;
  Emitter emitter;
  Table places;  // The sites of an image or text emitter.
  Table colors;
  Table depths;  // A model's sites also have a depth and a normal.
  Assembly assembly;
  SubEmitterLink link;
  Events events;
};

Uint siteNumber(IN(Source) source, Uint slot, Uint key) {
  return KEY(source).sitesByKey != 0 ? key : slot;
}

Uint siteIndex(IN(Source) source, Uint slot, Uint key) {
  return siteNumber(source, slot, key) & (source.emitter.keptSites - 1u);
}

Uint siteWord(IN(Source) source, Table table, Uint slot, Uint key) {
  return lookUpRun(table, siteIndex(source, slot, key));
}

Vec2 pointInFlatShape(IN(Source) source, Uint slot, Uint key) {
  int shape = KEY(source).emitter;
  if (shape == emitLine || shape == emitBox) {
    return pointInBox(source.emitter, key);
  }
  if (shape == emitDisc) {
    return pointInDisc(source.emitter, key);
  }
  if (shape == emitRing) {
    return pointOnRing(source.emitter, key);
  }
  if (shape == emitSpiral) {
    return pointOnSpiral(source.emitter, key);
  }
  if (shape == emitImage || shape == emitText) {
    return pointInImage(source.emitter, siteWord(source, source.places, slot, key),
                        siteNumber(source, slot, key) >> source.emitter.siteBits);
  }
  return Vec2(0.0f);
}

Vec pointInShape(IN(Source) source, Uint slot, Uint key) {
  int shape = KEY(source).emitter;
  if (shape == emitSphere) {
    return pointOnSphere(source.emitter, key);
  }
  if (shape == emitBall) {
    return pointInBall(source.emitter, key);
  }
  if (shape == emitModel) {
    return pointOnModel(source.emitter, siteWord(source, source.places, slot, key),
                        siteWord(source, source.depths, slot, key));
  }
  precise Float z = (random(key, forDepth) - 0.5f) * source.emitter.depth;
  return withDepth(pointInFlatShape(source, slot, key), z);
}

// Applies the emitter's rotation, and then its tilt and turn.
Vec fromShape(IN(Emitter) emitter, Vec v) {
  return oriented(rotate(v, Vec2(emitter.axis)), emitter.orientation);
}

// The offset is relative to the emitter's centre.
Vec birthOffset(IN(Source) source, Uint slot, Uint key) {
  Uint placeKey = KEY(source).clumps != 0 ? clumpKey(source.emitter, key) : key;
  precise Vec offset = fromShape(source.emitter, pointInShape(source, slot, placeKey));
  if (KEY(source).scatters != 0) {
    offset = offset + scatterOffset(source.emitter, key);
  }
  return offset;
}

Vec launchVelocity(IN(Source) source, Vec offset, Uint key) {
  Vec heading = randomHeading(source.emitter.angle, key, forAngle);
  if (KEY(source).aimsOutward != 0) {
    Vec outward = exactNormalize(unoriented(offset, source.emitter.orientation));
    heading = select(exactDot(offset, offset) > 1e-8f, rotate(heading, outward), heading);
  }
  precise Vec velocity =
      oriented(heading, source.emitter.orientation) * randomIn(source.emitter.speed, key, forSpeed);
  if (KEY(source).addsVelocity != 0) {
    velocity = velocity + withDepth(Vec2(randomIn(source.emitter.velocityX, key, forVelocityX),
                                         randomIn(source.emitter.velocityY, key, forVelocityY)),
                                    randomIn(source.emitter.velocityZ, key, forVelocityZ));
  }
  return velocity;
}

Vec homeOf(IN(Source) source, Uint slot, Uint key) {
  precise Vec home = Vec(source.emitter.at) + birthOffset(source, slot, key);
  return home;
}
