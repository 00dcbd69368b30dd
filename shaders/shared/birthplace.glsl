// Computes a particle's starting position on its emitter, and its launch velocity.

#pragma once

#include "shared/emitters.glsl"

struct Source {
  BirthKey key;
  Births births;
  Emitter emitter;
  Table places;  // The sites of an image or text emitter.
  Table colors;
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

Vec2 pointInShape(IN(Source) source, Uint slot, Uint key) {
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
    return pointInImage(source.emitter, lookUp(source.places, siteIndex(source, slot, key)),
                        siteNumber(source, slot, key) >> source.emitter.siteBits);
  }
  return Vec2(0.0f);
}

// The offset is relative to the emitter's centre.
Vec2 birthOffset(IN(Source) source, Uint slot, Uint key) {
  Uint placeKey = KEY(source).clumps != 0 ? clumpKey(source.emitter, key) : key;
  precise Vec2 offset = rotate(pointInShape(source, slot, placeKey), Vec2(source.emitter.axis));
  if (KEY(source).scatters != 0) {
    offset = offset + scatterOffset(source.emitter, key);
  }
  return offset;
}

Vec2 launchVelocity(IN(Source) source, Vec2 offset, Uint key) {
  Vec2 heading = direction(randomIn(source.emitter.angle, key, forAngle));
  if (KEY(source).aimsOutward != 0) {
    heading =
        select(exactDot(offset, offset) > 1e-8f, rotate(heading, exactNormalize(offset)), heading);
  }
  precise Vec2 velocity = heading * randomIn(source.emitter.speed, key, forSpeed);
  if (KEY(source).addsVelocity != 0) {
    velocity = velocity + Vec2(randomIn(source.emitter.velocityX, key, forVelocityX),
                               randomIn(source.emitter.velocityY, key, forVelocityY));
  }
  return velocity;
}

Vec2 homeOf(IN(Source) source, Uint slot, Uint key) {
  precise Vec2 home = Vec2(source.emitter.at) + birthOffset(source, slot, key);
  return home;
}
