// How particles read a mesh and add to it.

#pragma once

#include "shared/particle.glsl"

struct Mesh {
  Cells cells;
  Lattice lattice;
};

// Converts a stage position to cell coordinates, in which cell centres are integers.
Vec2 inCells(IN(Lattice) lattice, Vec2 position) {
  precise Vec2 point = (position - Vec2(lattice.origin)) * Vec2(lattice.inverseSpacing);
  return point;
}

// Shifts cell coordinates so that left faces (axis 0) or top faces (axis 1) lie at integers.
Vec2 inFaceGrid(Vec2 point, int axis) {
  precise Vec2 shifted = point + (axis == 0 ? Vec2(0.5f, 0.0f) : Vec2(0.0f, 0.5f));
  return shifted;
}

Float along(Vec2 v, int axis) { return axis == 0 ? v.x : v.y; }

// The four cells around a point: the word index of the first, and the bilinear weights.
struct Footprint {
  Int word;
  Vec2 past;
};

// A point outside the mesh is clamped to the border.
Footprint footprintOf(IN(Lattice) lattice, Vec2 point) {
  precise Vec2 fromBorder = Vec2(exactClamp(point.x, -1.0f, float(lattice.width)),
                                 exactClamp(point.y, -1.0f, float(lattice.height))) +
                            1.0f;
  Int column = Int(fromBorder.x);
  Int row = Int(fromBorder.y);
  precise Vec2 past = fromBorder - Vec2(Float(column), Float(row));
  Footprint footprint;
  footprint.word = row * lattice.stride + column + (lattice.first - lattice.stride - 1);
  footprint.past = past;
  return footprint;
}

Float sampled(IN(Mesh) mesh, int plane, IN(Footprint) footprint) {
  int start = plane * mesh.lattice.planeWords;
  Vec2 pair =
      lerp(gatherPair(mesh.cells, start, footprint.word),
           gatherPair(mesh.cells, start + mesh.lattice.stride, footprint.word), footprint.past.y);
  return lerp(pair.x, pair.y, footprint.past.x);
}

Vec2 sampledVector(IN(Mesh) mesh, int plane, IN(Footprint) footprint) {
  return Vec2(sampled(mesh, plane, footprint), sampled(mesh, plane + 1, footprint));
}

// With `count` interleaved planes, a cell's words start at count * (its word index) + this.
int interleavedStart(IN(Lattice) lattice, int plane, int count) {
  return plane * lattice.planeWords - (count - 1) * (lattice.first - borderRows * lattice.stride);
}

Vec4 sampledInterleaved(IN(Mesh) mesh, int plane, IN(Footprint) footprint) {
  int top = interleavedStart(mesh.lattice, plane, 4);
  int bottom = top + 4 * mesh.lattice.stride;
  Int word = footprint.word << 2;
  return lerp(lerp(gatherQuad(mesh.cells, top, word), gatherQuad(mesh.cells, top + 4, word),
                   footprint.past.x),
              lerp(gatherQuad(mesh.cells, bottom, word), gatherQuad(mesh.cells, bottom + 4, word),
                   footprint.past.x),
              footprint.past.y);
}

Float densityAt(IN(Mesh) mesh, Vec2 position) {
  return sampled(mesh, densityPlane, footprintOf(mesh.lattice, inCells(mesh.lattice, position)));
}

// The highest density of the four cells around a point. A wall beside it does not lower this.
Float peakDensityAt(IN(Mesh) mesh, Vec2 position) {
  Int word = footprintOf(mesh.lattice, inCells(mesh.lattice, position)).word;
  int start = densityPlane * mesh.lattice.planeWords;
  Vec2 upper = gatherPair(mesh.cells, start, word);
  Vec2 lower = gatherPair(mesh.cells, start + mesh.lattice.stride, word);
  return max(max(upper.x, upper.y), max(lower.x, lower.y));
}

// Rounds |x| < 2²² to nearest. Truncation would shrink every deposit, and act as friction.
Int nearestWhole(Float x) {
  precise Float biased = x + 12582912.0f;
  return Int(floatBitsToUint(biased) - 0x4b400000u);
}

// Deposits are integers, so their sum does not depend on the order.
void deposit(IN(Mesh) sums, int plane, IN(Footprint) footprint, Float amount) {
  int start = plane * sums.lattice.planeWords;
  precise Float lower = amount * footprint.past.y;
  precise Vec2 rows = Vec2(amount - lower, lower);
  precise Vec2 right = rows * footprint.past.x;
  precise Vec2 left = rows - right;
  addPair(sums.cells, start, footprint.word, nearestWhole(left.x), nearestWhole(right.x));
  addPair(sums.cells, start + sums.lattice.stride, footprint.word, nearestWhole(left.y),
          nearestWhole(right.y));
}

void depositInterleaved(IN(Mesh) sums, int plane, IN(Footprint) footprint, Vec2 amounts) {
  precise Vec2 lower = amounts * footprint.past.y;
  for (int row = 0; row < 2; ++row) {
    precise Vec2 both = row == 0 ? amounts - lower : lower;
    precise Vec2 right = both * footprint.past.x;
    precise Vec2 left = both - right;
    addQuad(sums.cells, interleavedStart(sums.lattice, plane, 2) + 2 * row * sums.lattice.stride,
            footprint.word << 1, nearestWhole(left.x), nearestWhole(left.y), nearestWhole(right.x),
            nearestWhole(right.y));
  }
}

Vec2 momentumOf(IN(Coupling) coupling, Float weight, Vec2 velocity) {
  precise Vec2 flow = velocity * Vec2(coupling.flowPerSpeed);
  precise Vec2 momentum =
      exactClamp(flow, -fastestFlow, fastestFlow) * (weight * (1.0f / fastestFlow));
  return momentum;
}

void depositMass(IN(Mesh) sums, Vec2 position, Float weight) {
  deposit(sums, massSum, footprintOf(sums.lattice, inCells(sums.lattice, position)), weight);
}

void depositMotion(IN(Mesh) sums, Vec2 position, Float weight, Vec2 momentum) {
  Footprint footprint = footprintOf(sums.lattice, inCells(sums.lattice, position));
  deposit(sums, massSum, footprint, weight);
  deposit(sums, momentumSum, footprint, momentum.x);
  deposit(sums, momentumSum + 1, footprint, momentum.y);
}

// The offset from the nearest point of the pointer's path.
Vec2 offsetFromStirrer(IN(Stirrer) stirrer, Vec2 position) {
  precise Vec2 offset = position - Vec2(stirrer.from);
  precise Float progress = exactDot(offset, Vec2(stirrer.path)) * stirrer.inversePathSquared;
  precise Vec2 aside = offset - Vec2(stirrer.path) * saturate(progress);
  return aside;
}

// The strength of the pointer's drag at a position, from 0 to 1.
Float gripAt(IN(Stirrer) stirrer, Vec2 position) {
  if (stirrer.grip == 0.0f) {
    return Float(0.0f);
  }
  Vec2 offset = offsetFromStirrer(stirrer, position);
  precise Float nearness = 1.0f - exactDot(offset, offset) * stirrer.inverseReachSquared;
  precise Float grip = saturate(nearness) * saturate(nearness) * stirrer.grip;
  return grip;
}
