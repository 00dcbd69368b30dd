#define SPINDRIFT_REGISTERS 1

#include <array>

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
  for (int x = 0; x < to.width; x += laneCount) {
    const Int left = firstToHalve(counting(x));
    const auto across = [&](int row) {
      const auto lightAt = [&](Int column) {
        return select(column >= 0 && column < from.width, gridAt(from, column, row), Vec4(0.0F));
      };
      return row < 0 || row >= from.height
                 ? Vec4(0.0F)
                 : halved(lightAt(left), lightAt(left + 1), lightAt(left + 2), lightAt(left + 3),
                          lightAt(left + 4), lightAt(left + 5));
    };
    // Each row shares four of its six inputs with the one before.
    const int top = firstToHalve(rows.top)[0];
    std::array<Vec4, 6> taps{};
    for (int row = top, y = rows.top - 2; y < rows.bottom; row += 2, ++y) {
      taps = {taps[2], taps[3], taps[4], taps[5], across(row), across(row + 1)};
      if (y >= rows.top) {
        storePixels(to, x, y, halved(taps[0], taps[1], taps[2], taps[3], taps[4], taps[5]));
      }
    }
  }
}

[[gnu::flatten]] void upsample(const Finish& finish, GridPlanes from, GridPlanes level, Rows rows) {
  for (int x = 0; x < level.width; x += laneCount) {
    const Int left = firstToDouble(counting(x));
    const auto across = [&](int row) {
      return doubled(gridAt(from, left, row), gridAt(from, left + 1, row),
                     gridAt(from, left + 2, row), counting(x));
    };
    std::array<Vec4, 3> taps{};
    for (int row = firstToDouble(rows.top)[0], y = rows.top; y < rows.bottom; ++y) {
      for (; row < firstToDouble(y)[0] + 3; ++row) {
        taps = {taps[1], taps[2], across(row)};
      }
      const Vec4 wider = doubled(taps[0], taps[1], taps[2], y);
      storePixels(level, x, y, lerp(loadPixels(level, x, y), wider, finish.glowSpread));
    }
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
