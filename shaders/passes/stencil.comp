// Runs one stencil pass over a mesh. The host selects the pass by generating stencil_call.glsl.

#include "passes/cells.glsl"
#include "passes/distances.glsl"
#include "passes/pixels.glsl"

layout(std140, binding = 7) uniform SweepBlock { Sweep sweep; };
layout(std140, binding = 6) uniform ObstacleBlock {
  Obstacle obstacles[2 * maxObstacles];
  PictureObstacle pictures[maxPictureObstacles];
};

int countOf(Obstacles first) { return batch.obstacleCount; }

Obstacle obstacleAt(Obstacles first, int index) { return obstacles[first + index]; }

PictureObstacle pictureAt(Obstacles first, int index) { return pictures[index]; }

#include "shared/fields/stencils.glsl"
#include "stencil_call.glsl"

void main() {
  ivec2 cell = ownPixel();
  if (isWithin(cell, ivec2(sweep.mesh.width, sweep.mesh.height))) {
    applyStencil(Stencil(Mesh(0, sweep.mesh), Mesh(0, sweep.other), couplings[0], 0, maxObstacles,
                         sweep.from, sweep.to, sweep.gain),
                 Cell(cell.x, cell.y, cell.x));
  }
}
