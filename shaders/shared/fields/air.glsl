// Stam's stable fluids, with Fedkiw's vorticity confinement. The carry planes hold the force on the
// air until the last pass replaces it with the displacement for particles.

#pragma once

#include "shared/fields/fluid.glsl"

Vec2 flowAtCenter(IN(Mesh) air, Cell cell) {
  precise Vec2 flow =
      (vectorAt(air, flowPlane, cell) + Vec2(valueAt(air, flowPlane, moved(cell, 1, 0)),
                                             valueAt(air, flowPlane + 1, moved(cell, 0, 1)))) *
      0.5f;
  return flow;
}

Float flowAlong(IN(Mesh) air, Vec2 point, int axis) {
  return sampled(air, flowPlane + axis, footprintOf(air.lattice, inFaceGrid(point, axis)));
}

// Particles share their momentum with the air around them, whose own density is 1. The outermost
// cells are marked as empty, which makes the boundary open.
void gatherAir(IN(Stencil) stencil, Cell cell) {
  Mesh air = stencil.mesh;
  Float density = takeSum(stencil, massSum, cell);
  precise Vec2 push =
      Vec2(takeSum(stencil, momentumSum, cell), takeSum(stencil, momentumSum + 1, cell)) *
      (fastestFlow * roughReciprocal(1.0f + density));
  precise Float curl =
      (flowAtCenter(air, moved(cell, 1, 0)).y - flowAtCenter(air, moved(cell, -1, 0)).y -
       flowAtCenter(air, moved(cell, 0, 1)).x + flowAtCenter(air, moved(cell, 0, -1)).x) *
      0.5f;
  Bool within = cell.x > 0 && cell.x < air.lattice.width - 1 &&
                Bool(cell.row > 0 && cell.row < air.lattice.height - 1);
  put(air, densityPlane, cell, density);
  putVector(air, carryPlane, cell, push);
  put(air, curlPlane, cell, curl);
  put(air, fillPlane, cell, select(within, Float(1.0f), Float(0.0f)));
}

// Restores the vorticity that the mesh loses to numerical diffusion.
void confineVortices(IN(Stencil) stencil, Cell cell) {
  Mesh air = stencil.mesh;
  precise Vec2 towardsCore = Vec2(abs(valueAt(air, curlPlane, moved(cell, 1, 0))) -
                                      abs(valueAt(air, curlPlane, moved(cell, -1, 0))),
                                  abs(valueAt(air, curlPlane, moved(cell, 0, 1))) -
                                      abs(valueAt(air, curlPlane, moved(cell, 0, -1))));
  precise Vec2 push =
      vectorAt(air, carryPlane, cell) - perpendicular(exactNormalize(towardsCore)) *
                                            (valueAt(air, curlPlane, cell) * stencil.field.curl);
  putVector(air, carryPlane, cell, push);
}

// Semi-Lagrangian advection: each face takes the velocity from where its air was a tick ago.
void advectAir(IN(Stencil) stencil, Cell cell) {
  Mesh air = stencil.mesh;
  for (int axis = 0; axis < 2; ++axis) {
    Cell behind = ahead(cell, axis, -1);
    precise Vec2 from =
        faceOf(cell, axis) - lerp(flowAtCenter(air, behind), flowAtCenter(air, cell), Float(0.5f));
    precise Float flow =
        flowAlong(air, from, axis) * stencil.field.lasting +
        (valueAt(air, carryPlane + axis, behind) + valueAt(air, carryPlane + axis, cell)) * 0.5f;
    put(air, roughFlowPlane + axis, cell, stirredFlow(stencil, cell, axis, flow));
  }
}

// Computes one tick's displacement by the implicit midpoint rule. That rule preserves area, whereas
// an Euler step would throw particles out of every eddy.
void carryAir(IN(Stencil) stencil, Cell cell) {
  Vec2 travel = flowAtCenter(stencil.mesh, cell);
  for (int guess = 0; guess < 2; ++guess) {
    precise Vec2 midway = pointOf(cell) + travel * 0.5f;
    travel = Vec2(flowAlong(stencil.mesh, midway, 0), flowAlong(stencil.mesh, midway, 1));
  }
  putVector(stencil.mesh, carryPlane, cell, travel);
}
