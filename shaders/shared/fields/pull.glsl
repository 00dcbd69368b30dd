// The pull of a density on itself, as 1/r, in open space.
//
// 1/r is, within 1%, a sum of the slopes of Gaussians that each are twice as wide as the last. Each
// level of a pyramid supplies one with the same small stencil, so nothing is iterated and the
// mesh's edges cast no images. The way up mirrors the way down, which makes every pull equal and
// opposite.

#pragma once

#include "shared/fields/stencil.glsl"

// A coarse cell stands on the fine one two before its first child.
Float binomialRow(IN(Mesh) fine, Cell cell, int down) {
  Vec2 first = childrenOf(fine, densityPlane, cell, -4, down);
  Vec2 second = childrenOf(fine, densityPlane, cell, -2, down);
  precise Float sum = first.x + childrenOf(fine, densityPlane, cell, 0, down).x +
                      (first.y + second.y) * 4.0f + second.x * 6.0f;
  return sum;
}

// Twice the mean, as a wider Gaussian needs it for the same pull.
void coarsenDensity(IN(Stencil) stencil, Cell cell) {
  Mesh fine = stencil.other;
  precise Float density = (binomialRow(fine, cell, -4) + binomialRow(fine, cell, 0) +
                           (binomialRow(fine, cell, -3) + binomialRow(fine, cell, -1)) * 4.0f +
                           binomialRow(fine, cell, -2) * 6.0f) *
                          0.0078125f;
  put(stencil.mesh, densityPlane, cell, density);
}

// exp(-d²/2)
float bell(int d) {
  return d == 0 ? 1.0f : d * d == 1 ? 0.60653066f : d * d == 4 ? 0.13533528f : 0.011109f;
}

// Along one row: the slope's stencil in x, and the plain bell in y.
Vec2 bellRow(IN(Mesh) mesh, Cell cell) {
  precise Vec2 sum = Vec2(Float(0.0f), valueAt(mesh, densityPlane, cell));
  for (int d = 1; d <= 3; ++d) {
    Float right = valueAt(mesh, densityPlane, moved(cell, d, 0));
    Float left = valueAt(mesh, densityPlane, moved(cell, -d, 0));
    sum = sum + Vec2((right - left) * float(d), right + left) * bell(d);
  }
  return sum;
}

Float enlargedRow(IN(Mesh) coarse, int plane, Cell cell, int down) {
  Float middle = parentOf(coarse, plane, cell, 1, down);
  Float last = parentOf(coarse, plane, cell, 2, down);
  precise Float upon = (parentOf(coarse, plane, cell, 0, down) + last) * 0.125f + middle * 0.75f;
  precise Float between = (middle + last) * 0.5f;
  return select((cell.x & 1) != 0, between, upon);
}

Float enlarged(IN(Mesh) coarse, int plane, Cell cell) {
  Float middle = enlargedRow(coarse, plane, cell, 1);
  Float last = enlargedRow(coarse, plane, cell, 2);
  precise Float value =
      (cell.row & 1) != 0 ? (middle + last) * 0.5f
                          : (enlargedRow(coarse, plane, cell, 0) + last) * 0.125f + middle * 0.75f;
  return value;
}

// The sum over all cells of density / distance, in cells. The coarsest level has a gain of 0.
void sumPull(IN(Stencil) stencil, Cell cell) {
  const float share = 1.16061548f;  // ln 2 · 2π · 5/3, over the stencil's second moment.
  precise Vec2 pull = Vec2(bellRow(stencil.mesh, cell).x, Float(0.0f));
  for (int d = 1; d <= 3; ++d) {
    Vec2 below = bellRow(stencil.mesh, moved(cell, 0, d));
    Vec2 above = bellRow(stencil.mesh, moved(cell, 0, -d));
    pull = pull + Vec2(below.x + above.x, (below.y - above.y) * float(d)) * bell(d);
  }
  pull = pull * share;
  if (stencil.gain != 0.0f) {
    pull = pull + Vec2(enlarged(stencil.other, carryPlane, cell),
                       enlarged(stencil.other, carryPlane + 1, cell));
  }
  putVector(stencil.mesh, carryPlane, cell, pull);
}
