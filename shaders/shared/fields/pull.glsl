// Computes the 1/r attraction of a density field on itself, with open boundaries.
//
// Within 1%, 1/r is a sum of gradients of Gaussians, each twice as wide as the last. Each level of
// a pyramid supplies one term with the same small stencil, so nothing is iterated and the mesh's
// edges create no mirror images. Upsampling mirrors downsampling, which makes the forces between
// any two cells equal and opposite.

#pragma once

#include "shared/fields/stencil.glsl"

// A coarse cell is centred two fine cells before its first child.
Float binomialRow(IN(Mesh) fine, Cell cell, int down) {
  Vec2 first = childrenOf(fine, densityPlane, cell, -4, down);
  Vec2 second = childrenOf(fine, densityPlane, cell, -2, down);
  precise Float sum = first.x + childrenOf(fine, densityPlane, cell, 0, down).x +
                      (first.y + second.y) * 4.0f + second.x * 6.0f;
  return sum;
}

// Stores twice the mean, which the wider Gaussian needs in order to give the same pull.
void coarsenDensity(IN(Stencil) stencil, Cell cell) {
  Mesh fine = stencil.other;
  precise Float density = (binomialRow(fine, cell, -4) + binomialRow(fine, cell, 0) +
                           (binomialRow(fine, cell, -3) + binomialRow(fine, cell, -1)) * 4.0f +
                           binomialRow(fine, cell, -2) * 6.0f) *
                          0.0078125f;
  put(stencil.mesh, densityPlane, cell, density);
}

// exp(-d²/2)
float gaussian(int d) {
  return d == 0 ? 1.0f : d * d == 1 ? 0.60653066f : d * d == 4 ? 0.13533528f : 0.011109f;
}

// Filters one row with the Gaussian's derivative (returned in x) and with the Gaussian (in y).
Vec2 gaussianRow(IN(Mesh) mesh, Cell cell) {
  precise Vec2 sum = Vec2(Float(0.0f), valueAt(mesh, densityPlane, cell));
  for (int d = 1; d <= 3; ++d) {
    Float right = valueAt(mesh, densityPlane, moved(cell, d, 0));
    Float left = valueAt(mesh, densityPlane, moved(cell, -d, 0));
    sum = sum + Vec2((right - left) * float(d), right + left) * gaussian(d);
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

// Sums density / distance over all cells. `gain` is 0 on the coarsest level, which adds no other.
void sumPull(IN(Stencil) stencil, Cell cell) {
  const float share = 1.16061548f;  // ln 2 · 2π · 5/3, over the stencil's second moment.
  precise Vec2 pull = Vec2(gaussianRow(stencil.mesh, cell).x, Float(0.0f));
  for (int d = 1; d <= 3; ++d) {
    Vec2 below = gaussianRow(stencil.mesh, moved(cell, 0, d));
    Vec2 above = gaussianRow(stencil.mesh, moved(cell, 0, -d));
    pull = pull + Vec2(below.x + above.x, (below.y - above.y) * float(d)) * gaussian(d);
  }
  pull = pull * share;
  if (stencil.gain != 0.0f) {
    pull = pull + Vec2(enlarged(stencil.other, carryPlane, cell),
                       enlarged(stencil.other, carryPlane + 1, cell));
  }
  putVector(stencil.mesh, carryPlane, cell, pull);
}
