// Computes a particle's colour and size, and where its points lie on the canvas.

#pragma once

#include "shared/birthplace.glsl"
#include "shared/composite.glsl"
#include "shared/flight.glsl"
#include "shared/ramps.glsl"
#include "shared/volume.glsl"

struct Style {
  DrawingKey key;
  Raster raster;
  Ramps ramps;
  Lighting lighting;
  Cells volume;
};

// Returns sRGB with straight alpha, before the layer's opacity is applied.
Vec4 baseColorOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  precise Vec4 color = rampValue(style.ramps, rampColor, source.emitter.at, p);
  if (KEY(style).colorFromImage != 0) {
    color = color * unpackColor(siteWord(source, source.colors, slot, p.key));
  }
  if (KEY(style).tint == tintSampled) {
    color = color * unpackColor(p.tint);
  } else if (KEY(style).tint != tintNone) {
    Vec4 tint = unpackColor(p.tint);
    precise Vec4 tinted = KEY(style).tint == tintInherited ? color * tint : tint;
    color = lerp(color, Vec4(tinted.x, tinted.y, tinted.z, color.w), tint.w);
  }
  return color;
}

Vec4 colorOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  precise Vec4 color = baseColorOf(style, source, slot, p);
  precise Float opacity = rampValue(style.ramps, rampOpacity, source.emitter.at, p).x;
  if (KEY(style).onlySpray != 0) {
    precise Float thinness =
        (drawnDensity + 0.15f - peakDensityAt(style.ramps.density, planar(p.position))) * 4.0f;
    opacity = opacity * saturate(thinness);
  }
  if (KEY(style).blend == blendPremultiplied) {
    color = color * opacity;
  } else {
    color.w = color.w * opacity;
  }
  if (KEY(style).hidesHeld != 0) {
    color = select(p.age > 0, color, Vec4(0.0f));
  }
  if (KEY(style).sliced != 0) {
    color =
        select(slot >= style.raster.firstShown && slot < style.raster.endShown, color, Vec4(0.0f));
  }
  return color;
}

// The colour as the camera sees it: faded nearby, and hidden by smoke.
Vec4 seenColorOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  precise Vec4 color = colorOf(style, source, slot, p);
  if (KEY(style).perspective == 0) {
    return color;
  }
  Projected point = projected(KEY(style), style.raster, p.position);
  precise Float seen = nearFade(point.magnification);
  if (dimensions == 3 && KEY(style).veiled != 0) {
    VolumeCell cell = cameraCellOf(style.lighting, style.raster.lens, point, p.key);
    seen = seen * transmittanceOf(cellByte(style.volume, byteOf(cell)));
  }
  color = color * (KEY(style).blend == blendPremultiplied
                       ? Vec4(seen)
                       : Vec4(Float(1.0f), Float(1.0f), Float(1.0f), seen));
  return color;
}

// The radius is in canvas pixels, before perspective.
Float radiusOf(IN(Style) style, IN(Source) source, Particle p) {
  precise Float radius = rampValue(style.ramps, rampSize, source.emitter.at, p).x *
                         randomIn(style.raster.scale, p.key, forScale) *
                         (style.raster.pixelsPerUnit * 0.5f);
  return radius;
}

Bool isOnCanvas(IN(Raster) raster, Vec2 pixel) {
  return pixel.x >= 0.0f && pixel.y >= 0.0f && pixel.x < raster.canvas.x &&
         pixel.y < raster.canvas.y;
}

// A streak's samples are spaced evenly back along the path, and stop at the particle's birth.
Vec placeOnStreak(IN(Style) style, Particle p, int index) {
  Float reach = exactClamp(Float(p.age), 0.0f, style.raster.streakTicks);
  precise Float back = (fraction(p.key) + float(index)) * style.raster.inverseSamples * reach;
  precise Vec travel = KEY(style).blend == blendSmoke ? p.velocity * style.raster.dt : p.travel;
  precise Vec position = p.position - travel * back;
  return position;
}

// The radius of a disc with the spread of two that blur each other.
Float combinedRadius(Float a, Float b) { return exactLength(Vec2(a, b)); }

// What all samples of a point share.
struct Spread {
  Vec2 center;
  Float radius;  // Of the disc over which they lie.
  Uint bits;
};

// Added light takes other samples at each tick, so that trails and long exposures average them.
Spread spreadOf(IN(Style) style, IN(Source) source, Particle p) {
  Projected point = projected(KEY(style), style.raster, p.position);
  Spread spread;
  spread.center = point.pixel;
  spread.radius = 0.0f;
  spread.bits = 0u;
  if (KEY(style).spreads != 0) {
    precise Float own =
        (KEY(style).puffs != 0 ? radiusOf(style, source, p) : Float(style.lighting.pointRadius)) *
        point.magnification;
    spread.radius = combinedRadius(own, blurAt(style.raster.lens, point.magnification));
    spread.bits = randomBits(p.key + Uint(KEY(style).blend == blendAdd ? p.age : Int(0)), forLens);
  }
  return spread;
}

// Supersampling spreads the samples over a pixel's area, so a point lights its four nearest pixels.
Vec2 samplePlace(IN(Style) style, Particle p, Spread spread, int index) {
  precise Vec2 pixel = spread.center;
  if (KEY(style).streaks != 0) {
    pixel = projected(KEY(style), style.raster, placeOnStreak(style, p, index)).pixel;
  }
  if (KEY(style).spreads != 0) {
    pixel = pixel + pointOnLens(spread.bits, index, style.raster.inverseSamples) * spread.radius;
  }
  if (KEY(style).smooths != 0) {
    pixel = pixel + (r2Point(Uint(uint(index))) - 0.5f);
  }
  return fromCorner(style.raster, pixel);
}

Float ditherOf(Particle p) {
  precise Float dither = 0.01f + 0.98f * fraction((p.key << 12u) + Uint(p.age) * goldenStep);
  return dither;
}

// The dithered weights that an additive point adds to its pixel. The caller truncates them. They
// have 8 bits, and two more for a point that looks brighter by being near.
Vec4 pointWeights(IN(Style) style, Vec4 color, Particle p) {
  precise Vec4 paint = paintOf(KEY(style), color);
  if (KEY(style).perspective != 0) {
    Float magnification = min(projected(KEY(style), style.raster, p.position).magnification, 2.0f);
    paint = paint * (magnification * magnification);
  }
  return levelsOf(paint, ditherOf(p));
}

// In replace mode, a point writes its pixel unless its alpha is 0.
Bool claimsPixel(Uint colorBytes) { return colorBytes > 0xffffffu; }
