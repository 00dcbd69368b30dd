// Projects the stage into the picture: an affine map, and then perspective and a thin lens.

#pragma once

#include "shared/random.glsl"

struct Projected {
  Vec2 pixel;  // In the whole picture.
  Float depth;
  // How much larger than at the stage's centre things appear. It is 0 too close to the camera.
  Float magnification;
};

Projected projected(IN(DrawingKey) key, IN(Raster) raster, Vec position) {
  precise Vec2 pixel =
      Vec2(raster.origin) + Vec2(raster.right) * position.x + Vec2(raster.down) * position.y;
  Projected point;
  point.depth = 0.0f;
  point.magnification = 1.0f;
  if (dimensions == 3) {
    pixel = pixel + Vec2(raster.lens.away) * depthOf(position);
  }
  if (key.perspective != 0) {
    const float nearest = 1.0f / mostMagnification;
    Float depth = mapped(raster.lens.forward, position);
    precise Float distance = 1.0f + depth * raster.lens.inverseDistance;
    Float magnification = roughReciprocal(max(distance, nearest));
    Vec2 center = Vec2(raster.lens.center);
    pixel = center + (pixel - center) * magnification;
    pixel = select(distance > nearest, pixel, Vec2(-1e6f));
    point.depth = depth;
    point.magnification = select(distance > nearest, magnification, Float(0.0f));
  }
  point.pixel = pixel;
  return point;
}

// The tile's corner is subtracted last, which is exact, so all tiles round a position alike.
Vec2 fromCorner(IN(Raster) raster, Vec2 pixel) {
  precise Vec2 within = pixel - Vec2(raster.corner);
  return within;
}

// How fast a particle at `position` moves across the canvas.
Vec2 velocityOnCanvas(IN(DrawingKey) key, IN(Raster) raster, Vec position, Vec velocity) {
  precise Vec2 pixels = Vec2(raster.right) * velocity.x + Vec2(raster.down) * velocity.y;
  if (dimensions == 3) {
    pixels = pixels + Vec2(raster.lens.away) * depthOf(velocity);
  }
  if (key.perspective != 0) {
    Projected point = projected(key, raster, position);
    precise Float receding =
        exactDot(Vec(raster.lens.forward), velocity) * raster.lens.inverseDistance;
    pixels = (pixels - (point.pixel - Vec2(raster.lens.center)) * receding) * point.magnification;
  }
  return pixels;
}

// Particles fade as they near the camera, so that none pops out of sight while it fills the view.
Float nearFade(Float magnification) {
  precise Float left = (mostMagnification - magnification) * 0.2f;
  Float linear = saturate(left);
  precise Float fade = linear * linear * linear;
  return select(magnification > 0.0f, fade, Float(0.0f));
}

// The radius of the circle of confusion, in pixels.
Float blurAt(IN(Lens) lens, Float magnification) {
  precise Float radius = abs(magnification - lens.sharpMagnification) * lens.blur;
  return min(radius, lens.mostBlur);
}

// One of n points that cover the unit disc evenly, as a sunflower's seeds do. The sequence starts
// at a random radius, or a streak would widen towards its tail.
Vec2 pointOnLens(Uint bits, int index, float inverseCount) {
  precise Float turns = fraction(bits << 16u) + Float(float(index)) * inverseCount;
  precise Float area = turns - exactTrunc(turns) + 1e-6f;
  precise Vec2 point =
      direction(fraction(bits + uint(index) * goldenStep)) * (area * coarseInverseSqrt(area));
  return point;
}

// Where the plane z = 0 would show without perspective what it shows at `pixel`. `horizon` holds
// the picture's centre, and then how fast the distance grows across the picture from there.
Vec2 withoutPerspective(vec4 horizon, Vec2 pixel) {
  if (horizon.z == 0.0f && horizon.w == 0.0f) {
    return pixel;
  }
  precise Vec2 offset = pixel - Vec2(horizon);
  precise Float magnification = 1.0f - exactDot(offset, Vec2(horizon.z, horizon.w));
  precise Vec2 affine = Vec2(horizon) + offset * reciprocal(max(magnification, 0.01f));
  return select(magnification > 0.01f && magnification < mostMagnification, affine, Vec2(-1e7f));
}
