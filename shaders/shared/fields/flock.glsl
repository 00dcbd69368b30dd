// A flock's mesh. A crowd of 1 is the flock at ease.

#pragma once

#include "shared/fields/stencil.glsl"

void gatherFlock(IN(Stencil) stencil, Cell cell) {
  gatherCrowd(stencil, cell);
  putVector(stencil.mesh, momentumPlane, cell,
            Vec2(taken(stencil, momentumSum, cell), taken(stencil, momentumSum + 1, cell)));
}

// The carry planes come with the flock's pull on itself, and leave with all that steers a bird.
void steerFlock(IN(Stencil) stencil, Cell cell) {
  Mesh flock = stencil.mesh;
  precise Vec2 heading =
      Vec2(meanAround(flock, momentumPlane, cell), meanAround(flock, momentumPlane + 1, cell)) *
      (fastestFlow * roughReciprocal(max(meanAround(flock, crowdPlane, cell), 1e-6f)));
  Vec2 slope = slopeAt(flock, crowdPlane, cell);
  // However steep the crowd, no bird is pushed by more than its own speed in a tick.
  precise Vec2 push = slope * stencil.field.push;
  precise Vec2 steering = vectorAt(flock, carryPlane, cell) * stencil.field.pull -
                          unit(slope) * min(magnitude(push), stencil.field.speed);
  putVector(flock, headingPlane, cell, heading);
  putVector(flock, carryPlane, cell, steering);
}
