// A ribbon joins the particles of one parent, or of the emitter, in birth order. Each particle
// draws the segment from itself to the next.

#pragma once

#include "shared/sprite_placement.glsl"

// Nothing may step the pool while ribbons read it.
struct RibbonPool {
  PoolWords words;
  uint columnCount;
  uint now;
};

// The slot that spawns `step` turns after this one. `step` is -1, 0, 1 or 2.
Uint slotAlong(IN(SubEmitterLink) link, Uint slot, int step) {
  Int along = min(Int(slot), int(link.ring) - 1);
  for (int turn = 0; turn < (step < 0 ? -step : step); ++turn) {
    along = along + (step < 0 ? -link.parents : link.parents);
    along = select(along < 0, along + int(link.ring), along);
    along = select(along >= int(link.ring), along - int(link.ring), along);
  }
  return Uint(min(max(along, 0), int(link.ring) - 1));
}

Particle ribbonVertexAt(IN(Style) style, IN(RibbonPool) pool, Uint slot) {
  Row row;
  for (int column = 0; column < particleColumns; ++column) {
    row.words[column] = poolWord(pool.words, wordPlace(slot, column, pool.columnCount));
  }
  Particle p = unpackParticle(row, pool.now);
  if (pool.columnCount > uint(tintColumn)) {
    p.tint = poolWord(pool.words, wordPlace(slot, tintColumn, pool.columnCount));
  }
  if (KEY(style).assembles != 0) {
    p.flight = poolWord(pool.words, wordPlace(slot, flightColumn, pool.columnCount));
    p.life = select(p.age >= departureAge(p), p.life, Int(0));
  }
  precise Vec ahead = p.position + p.velocity * (style.raster.between * style.raster.dt);
  p.position = select(p.age >= 0, ahead, p.position);
  return p;
}

// The canvas vector from one particle to the next, or zero if they are not joined.
Vec2 pieceBetween(IN(Style) style, Particle older, Particle newer) {
  precise Vec apart = newer.position - older.position;
  precise Vec2 across = velocityOnCanvas(KEY(style), style.raster, older.position, apart);
  if (KEY(style).perspective != 0) {
    Projected from = projected(KEY(style), style.raster, older.position);
    Projected to = projected(KEY(style), style.raster, newer.position);
    across = to.pixel - from.pixel;
    across = select(min(from.magnification, to.magnification) > 0.0f, across, Vec2(0.0f));
  }
  Vec2 piece = flushTiny(across);
  Float span = exactLength(piece);
  Bool joined = isAlive(older) && isAlive(newer) && !(older.key != newer.key) &&
                older.age >= newer.age && span > 1e-3f && span < style.raster.longestStroke;
  return select(joined, piece, Vec2(0.0f));
}

// The slope of the mitre between two segments. A hairpin gets round ends instead.
Float jointSlope(Vec2 piece, Vec2 neighbour) {
  Vec2 other = unrotate(exactNormalize(neighbour), exactNormalize(piece));
  precise Float sum = max(other.x, -0.5f) + 1.0f;
  precise Float slope = other.y * reciprocal(sum);
  return select(exactDot(neighbour, neighbour) > 0.0f && other.x > -0.5f, slope, Float(noJoint));
}

Sprite ribbonPieceOf(IN(Style) style, IN(Source) source, IN(RibbonPool) pool, Uint slot) {
  Uint next = slotAlong(source.link, slot, 1);
  Particle tail = ribbonVertexAt(style, pool, slotAlong(source.link, slot, 0));
  Particle head = ribbonVertexAt(style, pool, next);
  Vec2 piece = pieceBetween(style, tail, head);
  Vec2 before =
      pieceBetween(style, ribbonVertexAt(style, pool, slotAlong(source.link, slot, -1)), tail);
  Vec2 after =
      pieceBetween(style, head, ribbonVertexAt(style, pool, slotAlong(source.link, slot, 2)));

  tail = asShown(KEY(style), tail);
  head = asShown(KEY(style), head);
  // Both sizes come first, so that only one gradient's stops are in registers at a time.
  Float tailRadius = radiusOf(style, source, tail);
  Float headRadius = radiusOf(style, source, head);
  // In a loop, a long formula of the colour is compiled once, and its numbers are not held between.
  Sprite atTail;
  Sprite sprite;
  for (int end = 0; end < 2; ++end) {
    bool isTail = end == 0;
    sprite = plainSpriteOf(style, source, isTail ? slot : next, isTail ? tail : head,
                           isTail ? tailRadius : headRadius);
    if (isTail) {
      atTail = sprite;
    }
  }
  if (KEY(style).defocuses != 0) {
    atTail = defocused(style, tail, Float(0.0f), atTail);
    sprite = defocused(style, head, Float(0.0f), sprite);
  }
  precise Float opacities = sprite.color.w + atTail.color.w;
  precise Float fading = (sprite.color.w - atTail.color.w) * reciprocal(max(opacities, 1e-6f));
  precise Vec2 stretch = piece * 0.5f;
  precise Vec2 center = atTail.center + stretch;
  precise Float reach = max(max(sprite.radius, atTail.radius), smallestRadius(shapeRibbon)) + 0.5f;
  sprite.color = lerp(atTail.color, sprite.color, Float(0.5f));
  sprite.center = center;
  sprite.axis = Vec2(jointSlope(piece, before), jointSlope(piece, after));
  sprite.stretch = stretch;
  sprite.tailRadius = atTail.radius;
  sprite.fading = fading;
  sprite.reach =
      select(slot < source.link.ring && exactDot(piece, piece) > 0.0f, reach, Float(0.0f));
  return sprite;
}
