// The stencil passes of a flock. A density of 1 is the flock's rest density.

#pragma once

#include "shared/fields/stencil.glsl"

void gatherFlock(IN(Stencil) stencil, Cell cell) {
  gatherDensity(stencil, cell);
  putVector(stencil.mesh, momentumPlane, cell,
            Vec2(takeSum(stencil, momentumSum, cell), takeSum(stencil, momentumSum + 1, cell)));
}

// The carry planes hold the flock's self-attraction on entry, and the total steering on return.
void steerFlock(IN(Stencil) stencil, Cell cell) {
  Mesh flock = stencil.mesh;
  precise Vec2 heading =
      Vec2(meanAround(flock, momentumPlane, cell), meanAround(flock, momentumPlane + 1, cell)) *
      (fastestFlow * roughReciprocal(max(meanAround(flock, densityPlane, cell), 1e-6f)));
  Vec2 slope = slopeAt(flock, densityPlane, cell);
  // However steep the density is, one tick's push never exceeds the cruising speed.
  precise Vec2 push = slope * stencil.field.push;
  precise Vec2 steering = vectorAt(flock, carryPlane, cell) * stencil.field.pull -
                          exactNormalize(slope) * min(exactLength(push), stencil.field.speed);
  putVector(flock, headingPlane, cell, heading);
  putVector(flock, carryPlane, cell, steering);
}
