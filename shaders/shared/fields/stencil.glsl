// Helpers for the stencil passes that src/kernel/stencils.def lists. A pass writes only its own
// cell, and never reads a neighbour in a plane that it writes.

#pragma once

#include "shared/fields/mesh.glsl"

struct Stencil {
  Mesh mesh;
  Mesh other;  // Another level of a pyramid, a solver, or another field.
  Coupling field;
  Obstacles obstacles;
  Obstacles obstaclesBefore;  // The obstacles one tick ago.
  int from;
  int to;
  float gain;
};

// A run of cells in one row, one for each SIMD lane. `column` is the first, and `x` is each lane's.
struct Cell {
  int column;
  int row;
  Int x;
};

Cell moved(Cell cell, int right, int down) {
  cell.column += right;
  cell.row += down;
  cell.x = cell.x + right;
  return cell;
}

Cell ahead(Cell cell, int axis, int steps) { return moved(cell, (1 - axis) * steps, axis * steps); }

int wordOf(IN(Lattice) lattice, int plane, int column, int row) {
  return lattice.first + plane * lattice.planeWords + row * lattice.stride + column;
}

Float valueAt(IN(Mesh) mesh, int plane, Cell cell) {
  return uintBitsToFloat(loadCells(mesh.cells, wordOf(mesh.lattice, plane, cell.column, cell.row)));
}

Vec2 vectorAt(IN(Mesh) mesh, int plane, Cell cell) {
  return Vec2(valueAt(mesh, plane, cell), valueAt(mesh, plane + 1, cell));
}

// Lanes past the end of the row store zero, which keeps the border zero.
void put(IN(Mesh) mesh, int plane, Cell cell, Float value) {
  storeCells(mesh.cells, wordOf(mesh.lattice, plane, cell.column, cell.row),
             floatBitsToUint(select(cell.x < mesh.lattice.width, flushTiny(value), Float(0.0f))));
}

void putVector(IN(Mesh) mesh, int plane, Cell cell, Vec2 value) {
  put(mesh, plane, cell, value.x);
  put(mesh, plane + 1, cell, value.y);
}

// Returns a deposited sum as a density, and clears the sum for the next tick.
Float takeSum(IN(Stencil) stencil, int plane, Cell cell) {
  int word = wordOf(stencil.mesh.lattice, plane, cell.column, cell.row);
  precise Float density =
      Float(Int(loadCells(stencil.mesh.cells, word))) * stencil.field.densityPerSum;
  storeCells(stencil.mesh.cells, word, Uint(0u));
  return density;
}

int interleavedWordOf(IN(Lattice) lattice, int plane, int count, Cell cell) {
  return interleavedStart(lattice, plane, count) +
         count * wordOf(lattice, 0, cell.column, cell.row);
}

Vec2 takeInterleavedSums(IN(Stencil) stencil, int plane, Cell cell) {
  precise Vec2 densities =
      takeCellPairs(stencil.mesh.cells, interleavedWordOf(stencil.mesh.lattice, plane, 2, cell)) *
      stencil.field.densityPerSum;
  return densities;
}

void putInterleaved(IN(Mesh) mesh, int plane, Cell cell, Vec4 four) {
  Vec4 values = Vec4(flushTiny(four.x), flushTiny(four.y), flushTiny(four.z), flushTiny(four.w));
  storeCellQuads(mesh.cells, interleavedWordOf(mesh.lattice, plane, 4, cell),
                 select(cell.x < mesh.lattice.width, values, Vec4(0.0f)));
}

// Two adjacent cells of the finer level, at an offset from this cell's first child.
Vec2 childrenOf(IN(Mesh) fine, int plane, Cell cell, int right, int down) {
  return loadCellPairs(fine.cells,
                       wordOf(fine.lattice, plane, 2 * cell.column + right, 2 * cell.row + down));
}

// A cell of the coarser level, at an offset from this cell's parent.
Float parentOf(IN(Mesh) coarse, int plane, Cell cell, int right, int down) {
  return loadCellsTwice(coarse.cells, wordOf(coarse.lattice, plane, (cell.column >> 1) + right,
                                             (cell.row >> 1) + down));
}

Vec2 pointOf(Cell cell) { return Vec2(Float(cell.x), Float(float(cell.row))); }

Vec2 onStage(IN(Lattice) lattice, Vec2 point) {
  precise Vec2 position = Vec2(lattice.origin) + point * Vec2(lattice.spacing);
  return position;
}

// The gradient per cell, by central differences.
Vec2 slopeAt(IN(Mesh) mesh, int plane, Cell cell) {
  precise Vec2 slope =
      Vec2(valueAt(mesh, plane, moved(cell, 1, 0)) - valueAt(mesh, plane, moved(cell, -1, 0)),
           valueAt(mesh, plane, moved(cell, 0, 1)) - valueAt(mesh, plane, moved(cell, 0, -1))) *
      0.5f;
  return slope;
}

Float rowAround(IN(Mesh) mesh, int plane, Cell cell) {
  precise Float sum = valueAt(mesh, plane, moved(cell, -1, 0)) + valueAt(mesh, plane, cell) +
                      valueAt(mesh, plane, moved(cell, 1, 0));
  return sum;
}

// The mean of the 3×3 neighbourhood.
Float meanAround(IN(Mesh) mesh, int plane, Cell cell) {
  precise Float mean = (rowAround(mesh, plane, moved(cell, 0, -1)) + rowAround(mesh, plane, cell) +
                        rowAround(mesh, plane, moved(cell, 0, 1))) *
                       0.111111111f;
  return mean;
}

void gatherDensity(IN(Stencil) stencil, Cell cell) {
  put(stencil.mesh, densityPlane, cell, takeSum(stencil, massSum, cell));
}
