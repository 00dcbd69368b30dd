// The grid passes of FLIP (Zhu and Bridson 2005). A density of 1 is the liquid at rest.

#pragma once

#include "shared/fields/fluid.glsl"

// A face is fully wet from this density on. Thinner spray moves ballistically.
const float wetDensity = 0.25f;

void gatherLiquid(IN(Stencil) stencil, Cell cell) {
  Mesh liquid = stencil.mesh;
  precise Vec2 fall = Vec2(stencil.field.gravity) * Vec2(stencil.field.flowPerSpeed);
  gatherDensity(stencil, cell);
  for (int axis = 0; axis < 2; ++axis) {
    Vec2 sums = takeInterleavedSums(stencil, faceSums + 2 * axis, cell);
    Float density = sums.x;
    precise Float flow = sums.y * fastestFlow * reciprocal(max(density, 1e-6f));
    precise Float fallen = flow + along(fall, axis);
    precise Float wet = density * (1.0f / wetDensity);
    put(liquid, priorFlowPlane + axis, cell, flow);
    put(liquid, roughFlowPlane + axis, cell, stirredFlow(stencil, cell, axis, fallen));
    put(liquid, wetPlane + axis, cell, saturate(wet));
  }
}

// Corrects the density beside walls. An eighth of a cell's mass comes from beyond each face, and
// none comes from beyond a closed face.
void fillLiquid(IN(Stencil) stencil, Cell cell) {
  Mesh liquid = stencil.mesh;
  precise Float share = Float(1.0f);
  for (int axis = 0; axis < 2; ++axis) {
    share = share * (0.75f + 0.125f * (valueAt(liquid, openPlane + axis, cell) +
                                       valueAt(liquid, openPlane + axis, ahead(cell, axis, 1))));
  }
  precise Float fill = valueAt(liquid, densityPlane, cell) * roughReciprocal(share);
  put(liquid, fillPlane, cell, fill);
}

// The pressure projection only stops the volume from changing, so errors accumulate. A second solve
// expands overfull cells and contracts underfull ones below the surface. It moves particles without
// changing their velocity (Kugelstadt and others, 2019).
void setUpSpread(IN(Stencil) stencil, Cell cell) {
  precise Float excess = valueAt(stencil.other, fillPlane, cell) - 1.0f;
  Bool submerged = !(valueAt(stencil.mesh, leakPlane, cell) > 0.0f);
  precise Float source =
      select(submerged, exactClamp(excess, -0.5f, 2.0f), exactClamp(excess, 0.0f, 2.0f)) *
      stencil.gain;
  put(stencil.mesh, sourcePlane, cell, select(isSolved(stencil.mesh, cell), source, Float(0.0f)));
  put(stencil.mesh, spreadPlane, cell, Float(0.0f));
}

// A closed face takes the value of the open ones beside it, so that the liquid slides along walls.
Float slidingValue(IN(Mesh) liquid, int plane, Cell cell, int axis) {
  precise Float sum = Float(0.0f);
  precise Float weights = Float(0.0f);
  for (int side = -1; side <= 1; side += 2) {
    Cell beside = ahead(cell, 1 - axis, side);
    Float open = valueAt(liquid, openPlane + axis, beside);
    sum = sum + valueAt(liquid, plane + axis, beside) * open;
    weights = weights + open;
  }
  precise Float mean = select(weights > 1.0f, sum * 0.5f, sum);
  Bool slides = weights > 0.0f && valueAt(liquid, openPlane + axis, cell) < 1.0f;
  return select(slides, mean, valueAt(liquid, plane + axis, cell));
}

// Writes the values that particles read. Wall friction blends the sliding velocity towards the
// wall's. The two are equal at an open face, so friction has no effect there.
void carryLiquid(IN(Stencil) stencil, Cell cell) {
  Mesh liquid = stencil.mesh;
  for (int axis = 0; axis < 2; ++axis) {
    Float wet = slidingValue(liquid, wetPlane, cell, axis);
    Float flow = slidingValue(liquid, flowPlane, cell, axis);
    Float dragged =
        lerp(valueAt(liquid, flowPlane + axis, cell), flow, Float(stencil.field.lasting));
    precise Float kick =
        (dragged - slidingValue(liquid, priorFlowPlane, cell, axis) * stencil.field.kept) * wet;
    precise Float carry =
        (flow + exactClamp(drivenFlow(stencil, spreadPlane, cell, axis), -1.0f, 1.0f)) * wet;
    putInterleaved(liquid, transferPlane + 4 * axis, cell, Vec4(wet, kick, carry, 0.0f));
  }
}

// A binomial blur whose taps lie `gain` cells apart. Cells beyond the sides and the floor do not
// count, so the liquid is drawn right up to them.
void blurLiquid(IN(Stencil) stencil, Cell cell) {
  precise Vec2 sums = Vec2(0.0f);
  for (int down = -1; down <= 1; ++down) {
    for (int right = -1; right <= 1; ++right) {
      Cell tap = moved(cell, right * int(stencil.gain), down * int(stencil.gain));
      Float weight = select(isPastTank(stencil.field, onStage(stencil.mesh.lattice, pointOf(tap))),
                            Float(0.0f), Float(float((2 - right * right) * (2 - down * down))));
      sums = sums + Vec2(min(valueAt(stencil.mesh, stencil.from, tap), 1.25f), 1.0f) * weight;
    }
  }
  precise Float mean = sums.x * reciprocal(max(sums.y, 1.0f));
  put(stencil.mesh, stencil.to, cell, mean);
}

// Writes what a pixel of the surface reads: the sharp density, the blurred one, and its slope. The
// liquid's shear adds to that slope, so that moving liquid ripples and calm liquid does not.
void packSurface(IN(Stencil) stencil, Cell cell) {
  precise Vec2 shear = Vec2(slopeAt(stencil.mesh, priorFlowPlane + 1, cell).x,
                            slopeAt(stencil.mesh, priorFlowPlane, cell).y);
  precise Float wet = valueAt(stencil.mesh, outlinePlane, cell) * 2.5f - 1.5f;
  precise Vec2 slope = slopeAt(stencil.mesh, depthPlane, cell) +
                       exactClamp(shear * stencil.gain, -0.15f, 0.15f) * saturate(wet);
  putInterleaved(stencil.mesh, surfacePlane, cell,
                 Vec4(valueAt(stencil.mesh, outlinePlane, cell),
                      valueAt(stencil.mesh, depthPlane, cell), slope.x, slope.y));
}
