// Solves Poisson's equation by multigrid. A cell's source flows to its neighbours through each
// face's conductance. Its "leak" is its conductance to places where the pressure is zero.

#pragma once

#include "shared/fields/stencil.glsl"

void putLeak(IN(Mesh) level, Cell cell, Float leak, Float conductances) {
  precise Float diagonal = leak + conductances;
  put(level, leakPlane, cell, leak);
  put(level, inverseDiagonalPlane, cell,
      select(diagonal > 1e-3f, roughReciprocal(max(diagonal, 1e-3f)), Float(0.0f)));
}

Float sumOfChildren(IN(Mesh) fine, int plane, Cell cell) {
  precise Vec2 columns = childrenOf(fine, plane, cell, 0, 0) + childrenOf(fine, plane, cell, 0, 1);
  precise Float sum = columns.x + columns.y;
  return sum;
}

Float coarseLeftFace(IN(Mesh) fine, Cell cell) {
  precise Float mean = (childrenOf(fine, conductancePlane, cell, 0, 0).x +
                        childrenOf(fine, conductancePlane, cell, 0, 1).x) *
                       0.5f;
  return mean;
}

Float coarseTopFace(IN(Mesh) fine, Cell cell) {
  Vec2 faces = childrenOf(fine, conductancePlane + 1, cell, 0, 0);
  precise Float mean = (faces.x + faces.y) * 0.5f;
  return mean;
}

// Scaling the leak by 0.5 would suit a flat surface, but overshoots in drops and air pockets.
void coarsen(IN(Stencil) stencil, Cell cell) {
  Vec2 faces = Vec2(coarseLeftFace(stencil.other, cell), coarseTopFace(stencil.other, cell));
  precise Float conductances = faces.x + faces.y +
                               coarseLeftFace(stencil.other, moved(cell, 1, 0)) +
                               coarseTopFace(stencil.other, moved(cell, 0, 1));
  precise Float leak = sumOfChildren(stencil.other, leakPlane, cell) * 0.7f;
  putVector(stencil.mesh, conductancePlane, cell, faces);
  putLeak(stencil.mesh, cell, leak, conductances);
}

Float residualAt(IN(Mesh) level, int plane, Cell cell) {
  Float own = valueAt(level, plane, cell);
  precise Float left = valueAt(level, sourcePlane, cell) - valueAt(level, leakPlane, cell) * own;
  for (int axis = 0; axis < 2; ++axis) {
    Cell next = ahead(cell, axis, 1);
    left = left +
           valueAt(level, conductancePlane + axis, cell) *
               (valueAt(level, plane, ahead(cell, axis, -1)) - own) +
           valueAt(level, conductancePlane + axis, next) * (valueAt(level, plane, next) - own);
  }
  return left;
}

// One weighted Jacobi step.
void relax(IN(Stencil) stencil, Cell cell) {
  precise Float pressure = valueAt(stencil.mesh, stencil.from, cell) +
                           residualAt(stencil.mesh, stencil.from, cell) * stencil.gain *
                               valueAt(stencil.mesh, inverseDiagonalPlane, cell);
  put(stencil.mesh, stencil.to, cell, pressure);
}

void findResidual(IN(Stencil) stencil, Cell cell) {
  put(stencil.mesh, scratchPlane, cell, residualAt(stencil.mesh, stencil.from, cell));
}

// Sums the finer level's residual as the source, and takes one Jacobi step from zero pressure.
void restrictResidual(IN(Stencil) stencil, Cell cell) {
  Float source = sumOfChildren(stencil.other, scratchPlane, cell);
  precise Float pressure =
      source * stencil.gain * valueAt(stencil.mesh, inverseDiagonalPlane, cell);
  put(stencil.mesh, sourcePlane, cell, source);
  put(stencil.mesh, scratchPlane, cell, pressure);
}

Bool isSolved(IN(Mesh) level, Cell cell) {
  return valueAt(level, inverseDiagonalPlane, cell) > 0.0f;
}

void addCorrection(IN(Stencil) stencil, Cell cell) {
  precise Float pressure =
      valueAt(stencil.mesh, stencil.to, cell) + parentOf(stencil.other, pressurePlane, cell, 0, 0);
  put(stencil.mesh, stencil.to, cell, select(isSolved(stencil.mesh, cell), pressure, Float(0.0f)));
}
