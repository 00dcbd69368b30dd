// Shades a liquid as a clear body with a rounded edge, which bends and tints the plate behind it.

#pragma once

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

// The light comes from the upper left. It is reflected at the edge that faces it, and focused on
// the opposite one.
Float highlightOf(Vec2 outward, Float rim, Vec2 tilt) {
  Vec2 toLight = Vec2(-0.45f, -0.89f);
  Float facing = exactDot(outward, toLight);
  precise Float band = rim * (1.0f - rim) * 4.0f;
  precise Float light = fourthPower(max(facing, 0.0f)) * fourthPower(band) * 0.55f +
                        fourthPower(max(-facing, 0.0f)) * rim * 0.25f + fourthPower(rim) * 0.45f +
                        max(exactDot(tilt, toLight), 0.0f) * 0.16f;
  return light;
}

Vec4 liquidColor(IN(Shading) shading, Plate plate, Int x, Int y, IN(Liquid) liquid) {
  precise Float inward = (liquid.density - drawnDensity) * 2.6f;
  precise Float rim = 1.0f - saturate(inward);
  Vec2 outward = -exactNormalize(liquid.slope);
  precise Vec2 steep = liquid.depthSlope * -6.0f - liquid.slope * 0.9f;
  Vec2 tilt = exactClamp(steep, -1.0f, 1.0f);
  Vec4 seen = refracted(shading, plate, x, y, -tilt);

  // Deep liquid absorbs more of the colours that it lacks, and scatters some of its own.
  precise Float thickness = saturate(liquid.depth) * saturate(liquid.depth) * 0.7f + 0.3f;
  precise Float strength = thickness * shading.color.w;
  Vec4 own = Vec4(shading.color.x, shading.color.y, shading.color.z, 1.0f);
  precise Vec4 tinted = seen * lerp(Vec4(1.0f), own, strength);
  precise Float haze = shading.color.w * shading.color.w * (0.75f - 0.45f * thickness) +
                       fourthPower(Float(shading.color.w)) * 0.6f;
  precise Float shine = highlightOf(outward, rim, tilt) * shading.shine;
  return lerp(lerp(tinted, own, saturate(haze)), Vec4(1.0f), saturate(shine));
}

// Returns the plate's pixel with the liquid over it.
Uint withLiquid(IN(Shading) shading, IN(Mesh) mesh, Plate plate, Int x, Int y, Uint dry) {
  precise Vec2 pixel = Vec2(Float(x), Float(y)) + Vec2(shading.corner);
  precise Vec2 point = Vec2(shading.cellOrigin) + Vec2(shading.cellRight) * pixel.x +
                       Vec2(shading.cellDown) * pixel.y;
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
