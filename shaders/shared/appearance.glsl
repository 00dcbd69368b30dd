// How a particle looks, and where on the canvas it lands.
//
// The backend supplies `form`, `ramps`, `drawing`, `ticks` and siteColor().

Vec4 stopValue(int ramp, int stop, Uint key) {
  Vec4 low = Vec4(drawing.gradients[ramp].stops[stop].low);
  if (ramps[ramp].varies == 0) {
    return low;
  }
  precise Vec4 value = low + Vec4(drawing.gradients[ramp].stops[stop].span) *
                                 randomChannels(key, forStop + uint(ramp * maxStops + stop));
  return limit(value, drawing.gradients[ramp].least, drawing.gradients[ramp].most);
}

Float rampPlace(int t, int ramp, Particle p) {
  if (ramps[ramp].over == overSpeed) {
    return magnitude(p.velocity);
  }
  if (ramps[ramp].over == overDistance) {
    precise Vec2 offset = p.position - Vec2(ticks[t].emitter.at);
    return magnitude(offset);
  }
  return ramps[ramp].over == overRandom ? random(p.key, forRampPlace + uint(ramp)) : lifeSpent(p);
}

// Blending towards every stop in turn needs no search: passed stops win whole, later ones not at
// all.
Vec4 rampValue(int t, int ramp, Particle p) {
  Vec4 value = stopValue(ramp, 0, p.key);
  if (ramps[ramp].stops > 1) {
    Float place = rampPlace(t, ramp, p);
    for (int stop = 1; stop < ramps[ramp].stops; ++stop) {
      precise Float progress = (place - drawing.gradients[ramp].stops[stop].from) *
                               drawing.gradients[ramp].stops[stop].inverseWidth;
      value = lerp(value, stopValue(ramp, stop, p.key), saturate(progress));
    }
  }
  return value;
}

// In sRGB, with straight alpha.
Vec4 colorOf(int t, Uint slot, Particle p) {
  precise Vec4 color = rampValue(t, rampColor, p);
  if (form.colorFromImage != 0) {
    color = color * unpackColor(siteColor(siteIndex(t, slot, p.key)));
  }
  Float opacity = rampValue(t, rampOpacity, p).x;
  if (form.blend == blendPremultiplied) {
    color = color * opacity;
  } else {
    color.w = color.w * opacity;
  }
  return color;
}

// The particle as a frame between ticks shows it, part of the way through tick t.
Particle betweenTicks(int t, Uint slot, Particle p) {
  Vec2 travel = move(t, slot, p).travel;
  precise Vec2 position = p.position + travel * drawing.between;
  p.position = position;
  p.travel = travel;
  return p;
}

Vec2 onCanvas(Vec2 position) {
  precise Vec2 pixel =
      Vec2(drawing.origin) + Vec2(drawing.right) * position.x + Vec2(drawing.down) * position.y;
  return pixel;
}

Bool isOnCanvas(Vec2 pixel) {
  return pixel.x >= 0.0f && pixel.y >= 0.0f && pixel.x < drawing.canvas.x &&
         pixel.y < drawing.canvas.y;
}

// A streak is samples spaced evenly back along the path, never to before the particle's birth.
Vec2 samplePlace(Particle p, int index) {
  if (form.streaks == 0) {
    return onCanvas(p.position);
  }
  Float reach = limit(Float(p.age), 0.0f, drawing.streakTicks);
  precise Float back = (fraction(p.key) + float(index)) * drawing.inverseSamples * reach;
  precise Vec2 position = p.position - p.travel * back;
  return onCanvas(position);
}

// What a point carries to its pixel: weights to add, or a colour to put there. 0 draws nothing.
Uint pointPayload(int t, Uint slot, Particle p) {
  Vec4 color = colorOf(t, slot, p);
  if (form.blend == blendReplace) {
    Uint bytes = packColor(color);
    return select(bytes > 0xffffffu, bytes, Uint(0u));
  }
  precise Float dither = 0.01f + 0.98f * fraction((p.key << 12u) + Uint(p.age) * goldenStep);
  Vec4 weights = levelsOf(pigment(color), dither);
  return packLevels(Vec4(weights.x, weights.y, weights.z, 0.0f));
}

// Upright squares take whole pixels, so that they keep their width wherever they stand.
Sprite snappedToPixels(Sprite sprite) {
  precise Float rounded = sprite.radius * 2.0f + 0.5f;
  precise Float radius = max(wholePart(rounded), 1.0f) * 0.5f;
  precise Vec2 corner = sprite.center - (radius - 0.5f);
  precise Vec2 center = Vec2(roundDown(corner.x), roundDown(corner.y)) + radius;
  sprite.center = center;
  sprite.radius = radius;
  sprite.reach = radius;
  return sprite;
}

// A sprite too small for the pixel grid is drawn larger and fainter, so that it never flickers.
Sprite keptVisible(Sprite sprite) {
  float smallest = form.shape == shapeGlow ? 1.5f : form.shape == shapeImage ? 1.0f : 0.7f;
  precise Float share = sprite.radius * reciprocal(Float(smallest));
  precise Vec4 fainter = sprite.color * (share * share);
  if (form.blend != blendReplace) {
    sprite.color = select(sprite.radius < smallest, fainter, sprite.color);
  }
  sprite.radius = max(sprite.radius, smallest);
  bool cornered = form.shape == shapeSquare || form.shape == shapeImage;
  precise Float reach = sprite.radius * (cornered && form.rotates != 0 ? 1.42f : 1.0f) +
                        (form.shape == shapeGlow ? 0.0f : 0.75f + drawing.thickness * 0.5f);
  sprite.reach = reach;
  return sprite;
}

// A sprite that would draw nothing has a reach of 0.
Sprite spriteOf(int t, Uint slot, Particle p) {
  precise Float radius = rampValue(t, rampSize, p).x * draw(drawing.scale, p.key, forScale) *
                         (drawing.pixelsPerUnit * 0.5f);
  Vec4 color = colorOf(t, slot, p);
  Vec2 center = onCanvas(p.position);

  Sprite sprite;
  sprite.color = pigment(form.blend == blendReplace ? unpackColor(packColor(color)) : color);
  sprite.center = Vec2(limit(center.x, -1e6f, 1e6f), limit(center.y, -1e6f, 1e6f));
  sprite.axis = form.rotates != 0 ? direction(rampValue(t, rampRotation, p).x) : Vec2(1.0f, 0.0f);
  sprite.radius = form.shape == shapePoint ? Float(0.5f) : min(radius, 16384.0f);
  sprite.reach = sprite.radius;
  bool upright = form.shape == shapePoint || (form.shape == shapeSquare && form.rotates == 0);
  sprite = upright ? snappedToPixels(sprite) : keptVisible(sprite);

  precise Vec2 least = sprite.center - sprite.reach;
  precise Vec2 most = sprite.center + sprite.reach;
  Bool shows = isAlive(p) && most.x > 0.0f && most.y > 0.0f && least.x < drawing.canvas.x &&
               least.y < drawing.canvas.y && (radius > 0.0f || Bool(form.shape == shapePoint)) &&
               (sprite.color.w > 0.0f || Bool(form.blend == blendPremultiplied));
  sprite.reach = select(shows, sprite.reach, Float(0.0f));
  return sprite;
}

// The pixels whose centres a sprite may cover: [left, right) by [top, bottom).
struct Bounds {
  Int left;
  Int top;
  Int right;
  Int bottom;
};

Bounds boundsOf(Sprite sprite) {
  precise Vec2 least = sprite.center - sprite.reach + 0.5f;
  precise Vec2 most = sprite.center + sprite.reach + 0.5f;
  Bounds bounds;
  bounds.left = Int(limit(least.x, 0.0f, drawing.canvas.x));
  bounds.top = Int(limit(least.y, 0.0f, drawing.canvas.y));
  bounds.right = Int(limit(most.x, 0.0f, drawing.canvas.x));
  bounds.bottom = Int(limit(most.y, 0.0f, drawing.canvas.y));
  return bounds;
}
