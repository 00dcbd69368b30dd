// Lights particles of smoke, and weighs each by how much of it the camera sees. A pixel's colour is
// the weighted mean of its samples, and its coverage is 1 - exp(-the sum of their opacities).

#pragma once

#include "shared/appearance.glsl"

// A large layer deposits one block of slots in each group of `blockStep`. The choice is scrambled,
// because a slot's low bits decide its place on a model or an image, and its parent.
uint depositedBlockOf(uint group, uint blockStep) {
  return group * blockStep + ((group * 0x9e3779b9u >> 16u) * blockStep >> 16u);
}

// Adds a particle, as asShown() gives it, to one of the volume's grids. One that has yet to be
// stepped goes where its velocity will take it.
void depositSmoke(int grid, IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  int behind = style.lighting.ticksBehind;
  precise float seconds = (style.raster.between + float(behind)) * style.raster.dt;
  precise Vec ahead = p.position + p.velocity * seconds;
  if (behind > 0) {
    p.age = p.age + behind;
    p.life = select(p.age < p.life, p.life, Int(0));
  }
  p.position = select(p.age > 0, ahead, p.position);
  Float opacity = select(isAlive(p), colorOf(style, source, slot, p).w, Float(0.0f));
  if (grid == lightGrid) {
    precise Float steps = opacity * style.lighting.lightShare;
    addToVolume(style.volume, style.lighting, lightCellOf(style.lighting, p.position, p.key, 0.0f),
                steps, p.key);
  } else {
    Projected point = projected(KEY(style), style.raster, p.position);
    Float magnification = point.magnification;
    precise Float steps = opacity * nearFade(magnification) * magnification * magnification *
                          style.lighting.cameraShare;
    addToVolume(style.volume, style.lighting,
                cameraCellOf(style.lighting, style.raster.lens, point, p.key), steps, p.key);
  }
}

// How a particle takes light.
struct Facing {
  Vec lit;       // Where its shadow is looked up.
  Float direct;  // Its shares of the light and of the ambient light.
  Float ambient;
  Bool averted;  // It lies on a surface that faces away from the camera.
};

// A particle on a model is shaded by the surface's normal, less and less once it moves freely. It
// looks up its shadow a little off the surface, which would otherwise shadow itself.
Facing facingOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  Facing facing;
  facing.lit = p.position;
  facing.direct = 1.0f;
  facing.ambient = 1.0f;
  facing.averted = Bool(false);
  if (KEY(source).emitter != emitModel) {
    return facing;
  }
  Uint site = siteWord(source, source.depths, slot, p.key);
  precise Float resting = 1.0f - Float(p.age) * style.lighting.loosening;
  Float share = select(hasNormal(site), saturate(resting), Float(0.0f));
  Vec normal = fromShape(source.emitter, Vec(normalOnModel(site)));
  precise Vec toEye = Vec(style.lighting.eye) - p.position * style.lighting.eye.w;
  Float frontal = exactDot(normal, exactNormalize(toEye));
  // A file's normals may point inwards, so the side that shows is the one that is lit.
  precise Vec shown = normal * signOf(frontal);
  precise Vec lit = p.position + shown * (share * style.lighting.towardsLight.w);
  precise Float open = 0.45f + 0.35f * abs(frontal) - 0.2f * shown.y;
  facing.lit = lit;
  facing.direct =
      lerp(Float(1.0f), max(exactDot(shown, Vec(style.lighting.towardsLight)), 0.0f), share);
  facing.ambient = lerp(Float(1.0f), open, share);
  facing.averted = frontal < -0.2f && share > 0.5f;
  return facing;
}

// All of a sample that does not depend on the volume, and the two bytes that it needs from there.
struct UnlitSmoke {
  Vec3 color;
  Float direct;
  Float ambient;
  Float dither;
  Uint opacity;
  Uint dimming;  // Added to the code of its transmittance towards the camera.
  Int lightByte;
  Int cameraByte;
};

UnlitSmoke unlitSmokeOf(IN(Style) style, IN(Source) source, Uint slot, Particle p) {
  Vec4 color = colorOf(style, source, slot, p);
  Projected point = projected(KEY(style), style.raster, p.position);
  Facing facing = facingOf(style, source, slot, p);
  precise Float opacity = color.w * nearFade(point.magnification) * point.magnification *
                              point.magnification * style.lighting.opacity +
                          ditherOf(p);
  UnlitSmoke smoke;
  smoke.color = Vec3(KEY(style).inLight != 0 ? decoded(color) : color);
  smoke.direct = facing.direct;
  smoke.ambient = facing.ambient;
  smoke.dither = ditherOf(p);
  smoke.opacity = Uint(Int(min(opacity, 65535.0f)));
  smoke.dimming = select(facing.averted, Uint(64u), Uint(0u));
  smoke.lightByte = byteOf(lightCellOf(style.lighting, facing.lit, p.key, 0.5f));
  smoke.cameraByte = byteOf(cameraCellOf(style.lighting, style.raster.lens, point, p.key));
  return smoke;
}

// Ambient light reaches far deeper than the direct light, but not everywhere, which gives shadows
// their form.
SmokeSample litSmoke(IN(Lighting) lighting, IN(UnlitSmoke) unlit, Uint lightCode, Uint cameraCode) {
  precise Float direct = transmittanceOf(lightCode) * unlit.direct;
  precise Float ambient = (0.3f + 0.7f * transmittanceOf(lightCode >> 2u)) * unlit.ambient;
  precise Vec3 light =
      unlit.color * (Vec3(lighting.color) * direct + Vec3(lighting.ambient) * ambient);
  SmokeSample smoke;
  smoke.color = packSmokeColor(light, min(cameraCode + unlit.dimming, 255u), unlit.dither);
  smoke.opacity = unlit.opacity;
  return smoke;
}
