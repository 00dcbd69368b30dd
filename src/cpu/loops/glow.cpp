#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

namespace {

/// Sums each column over `rows`. Rows past the bottom edge are clamped to it.
void sumColumns(const CanvasPlanes& canvas, int channel, Rows rows, int* sums) {
  for (int x = 0; x < canvas.width; x += laneCount) {
    Int sum = 0;
    for (int row = rows.top; row < rows.bottom; ++row) {
      sum =
          sum + loadWidened(canvas.row(channel, row < canvas.height ? row : canvas.height - 1) + x);
    }
    store(sums + x, sum);
  }
}

}  // namespace

[[gnu::flatten]] void downsample(const Finish& finish, CanvasPlanes canvas, GridPlanes grid,
                                 Rows rows, int* columnSums) {
  const int cell = finish.glowCell;
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int channel = 0; channel < 3; ++channel) {
      sumColumns(canvas, channel, {y * cell, (y + 1) * cell}, columnSums);
      for (int x = 0; x < grid.width; x += laneCount) {
        Int sum = 0;
        for (int column = 0; column < cell; ++column) {
          sum = sum + gather(columnSums, min(counting(x) * cell + column, canvas.width - 1));
        }
        store(grid.row(channel, y) + x, cellMean(finish, Vec4(Float(sum))).x);
      }
    }
  }
}

[[gnu::flatten]] void halve(GridPlanes from, GridPlanes to, Rows rows) {
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int x = 0; x < to.width; x += laneCount) {
      Int left = counting(x) * 2 - 1;
      const auto across = [&](int row) {
        return tent(gridAt(from, left, row), gridAt(from, left + 1, row),
                    gridAt(from, left + 2, row), gridAt(from, left + 3, row));
      };
      storePixels(to, x, y,
                  tent(across(2 * y - 1), across(2 * y), across(2 * y + 1), across(2 * y + 2)));
    }
  }
}

[[gnu::flatten]] void upsample(const Finish& finish, GridPlanes from, GridPlanes level, Rows rows) {
  for (int y = rows.top; y < rows.bottom; ++y) {
    const Tap down = tapAt(y, 0.5F);
    for (int x = 0; x < level.width; x += laneCount) {
      const Tap across = tapAt(counting(x), 0.5F);
      Vec4 wider = lerp(gridAcross(from, across, down.first[0]),
                        gridAcross(from, across, down.first[0] + 1), down.share);
      storePixels(level, x, y, lerp(loadPixels(level, x, y), wider, finish.glowSpread));
    }
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
