// Shades a liquid as a clear body with a rounded edge, which bends and tints the plate behind it.

#pragma once

#include "shared/camera.glsl"
#include "shared/fields/mesh.glsl"
#include "shared/look.glsl"

struct Liquid {
  Float density;
  Vec2 slope;   // Of the density, per cell.
  Float depth;  // The density after a wide blur. It is near 1 only far below the surface.
  Vec2 depthSlope;
};

// The weight of cell -1, 0 or 1 in a quadratic B-spline, and that weight's derivative.
Vec2 splineWeight(Float offset, int cell) {
  precise Float toward = 0.5f + offset * float(cell);
  precise Vec2 weight = cell == 0 ? Vec2(0.75f - offset * offset, offset * -2.0f)
                                  : Vec2(toward * toward * 0.5f, toward * float(cell));
  return weight;
}

Vec4 surfaceCell(IN(Mesh) mesh, Int word, int right, int down) {
  return gatherQuad(
      mesh.cells,
      interleavedStart(mesh.lattice, surfacePlane, 4) + 4 * (down * mesh.lattice.stride + right),
      word);
}

// Bilinear interpolation would show the cells as facets.
Liquid liquidAround(IN(Mesh) mesh, Int word, Vec2 offset) {
  precise Vec4 sum = Vec4(0.0f);
  precise Vec2 slope = Vec2(0.0f);
  for (int down = -1; down <= 1; ++down) {
    precise Vec4 row = Vec4(0.0f);
    precise Float rowSlope = Float(0.0f);
    for (int right = -1; right <= 1; ++right) {
      Vec2 across = splineWeight(offset.x, right);
      Vec4 values = surfaceCell(mesh, word, right, down);
      row = row + values * across.x;
      rowSlope = rowSlope + values.x * across.y;
    }
    Vec2 weight = splineWeight(offset.y, down);
    sum = sum + row * weight.x;
    slope = slope + Vec2(rowSlope * weight.x, row.x * weight.y);
  }
  Liquid liquid;
  liquid.density = sum.x;
  liquid.slope = slope;
  liquid.depth = sum.y;
  liquid.depthSlope = Vec2(sum.z, sum.w);
  return liquid;
}

Vec4 plateColorAt(IN(Shading) shading, Plate plate, Int x, Int y) {
  return unpackColor(
      plateWord(plate, min(max(x, 0), shading.width - 1), min(max(y, 0), shading.height - 1)));
}

// What shows through a surface of this tilt.
Vec4 refracted(IN(Shading) shading, Plate plate, Int x, Int y, Vec2 tilt) {
  precise Vec2 shift = Vec2(shading.bendRight) * tilt.x + Vec2(shading.bendDown) * tilt.y;
  Vec2 whole = exactFloor(shift);
  precise Vec2 within = shift - whole;
  Int column = x + Int(whole.x);
  Int row = y + Int(whole.y);
  Vec4 seen = lerp(lerp(plateColorAt(shading, plate, column, row),
                        plateColorAt(shading, plate, column + 1, row), within.x),
                   lerp(plateColorAt(shading, plate, column, row + 1),
                        plateColorAt(shading, plate, column + 1, row + 1), within.x),
                   within.y);
  return over(seen, seen.w, Vec4(shading.background));
}

Float fourthPower(Float x) {
  precise Float squared = x * x;
  precise Float fourth = squared * squared;
  return fourth;
}

// A highlight, where the surface has about the tilt that mirrors a lamp.
Float glintOf(Vec2 tilt, Vec2 mirroring, float sharpness) {
  precise Vec2 off = tilt - mirroring;
  precise Float near = 1.0f - exactDot(off, off) * sharpness;
  return fourthPower(max(near, 0.0f));
}

// The tilt is the part of the surface's normal that lies in the picture's plane.
Vec2 tiltOf(IN(Liquid) liquid) {
  precise Float inward = (liquid.density - drawnDensity) * 2.2f;
  precise Float rim = 1.0f - saturate(inward);
  precise Vec2 slope =
      exactNormalize(liquid.slope) * (rim * rim * -2.6f) - liquid.depthSlope * 6.0f;
  precise Vec2 tilt = slope * roughInverseSqrt(exactDot(slope, slope) + 1.0f);
  return tilt;
}

Vec4 liquidColor(IN(Shading) shading, Plate plate, Int x, Int y, IN(Liquid) liquid) {
  Vec2 tilt = tiltOf(liquid);
  Vec4 seen = refracted(shading, plate, x, y, -tilt);

  // Deep liquid absorbs more of the colours that it lacks, and scatters some of its own.
  precise Float thickness = saturate(liquid.depth) * saturate(liquid.depth) * 0.75f + 0.25f;
  precise Float strength = thickness * shading.color.w;
  Vec4 own = Vec4(shading.color.x, shading.color.y, shading.color.z, 1.0f);
  precise Vec4 tinted = seen * lerp(Vec4(1.0f), own, strength);
  precise Float haze =
      shading.color.w * shading.color.w * 0.25f + fourthPower(Float(shading.color.w)) * 0.75f;

  // Towards its edge, it mirrors a room that is bright at the upper left and dark elsewhere. A lamp
  // shows on that side, and is focused onto the other.
  precise Float facing = exactDot(tilt, Vec2(-0.45f, -0.89f));
  precise Float room = saturate(facing * 1.3f - 0.1f);
  precise Float steepness = exactDot(tilt, tilt);
  precise Float mirrored =
      steepness * steepness * steepness * 0.85f * saturate(Float(shading.shine));
  precise Float glints =
      (glintOf(tilt, Vec2(-0.3f, -0.52f), 7.0f) + glintOf(tilt, Vec2(0.4f, 0.5f), 3.0f) * 0.4f +
       max(facing, 0.0f) * 0.14f) *
      shading.shine;
  precise Vec4 mirror = lerp(own * Vec4(0.15f, 0.15f, 0.2f, 1.0f), Vec4(1.0f), room);
  return lerp(lerp(lerp(tinted, own, haze), mirror, mirrored), Vec4(1.0f), saturate(glints));
}

// Returns the plate's pixel with the liquid over it.
Uint withLiquid(IN(Shading) shading, IN(Mesh) mesh, Plate plate, Int x, Int y, Uint dry) {
  precise Vec2 pixel = Vec2(Float(x), Float(y)) + Vec2(shading.corner);
  Vec2 at = withoutPerspective(shading.horizon, pixel);
  precise Vec2 point =
      Vec2(shading.cellOrigin) + Vec2(shading.cellRight) * at.x + Vec2(shading.cellDown) * at.y;
  precise Vec2 far = Vec2(float(mesh.lattice.width), float(mesh.lattice.height)) - 1.5f;
  Bool inTank = point.x >= 0.5f && point.y >= 0.5f && point.x < far.x && point.y < far.y;
  precise Vec2 shifted = select(inTank, point, Vec2(1.0f)) + 0.5f;
  Vec2 cell = Vec2(exactTrunc(shifted.x), exactTrunc(shifted.y));
  Int word = (Int(cell.y) * mesh.lattice.stride + Int(cell.x) + mesh.lattice.first) << 2;
  // The density is smooth, so it cannot reach the surface within a cell that is nearly empty.
  Bool near = inTank && surfaceCell(mesh, word, 0, 0).x > 0.05f;
  if (!anyLane(near)) {
    return dry;
  }
  precise Vec2 offset = shifted - cell - 0.5f;
  Liquid liquid = liquidAround(mesh, word, offset);
  precise Float inside = (liquid.density - drawnDensity) * shading.cellSize *
                             roughInverseSqrt(max(exactDot(liquid.slope, liquid.slope), 1e-6f)) +
                         0.5f;
  Bool wet = near && inside > 0.0f;
  if (!anyLane(wet)) {
    return dry;
  }
  Vec4 color = lerp(unpackColor(dry), liquidColor(shading, plate, x, y, liquid), saturate(inside));
  return select(
      wet,
      packLevels(levelsOf(exactClamp(color, 0.0f, 1.0f), ditherAt(Int(pixel.x), Int(pixel.y)))),
      dry);
}
