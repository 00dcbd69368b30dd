// The loops of the glow's pyramid.

#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

[[gnu::flatten]] void downsample(const Finish& finish, CanvasPlanes canvas, GridPlanes grid,
                                 Rows rows, int* columnSums) {
  const int cell = finish.glowCell;
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int channel = 0; channel < 3; ++channel) {
      std::memset(columnSums, 0, sizeof(int) * canvas.stride);
      for (int row = y * cell; row < (y + 1) * cell; ++row) {
        const std::uint16_t* pixels =
            canvas.row(channel, row < canvas.height ? row : canvas.height - 1);
        for (int x = 0; x < canvas.width; x += laneCount) {
          store(columnSums + x, load(columnSums + x) + loadWidened(pixels + x));
        }
      }
      for (int x = 0; x < grid.width; x += laneCount) {
        alignas(64) int sums[laneCount]{};
        for (int lane = 0; lane < laneCount; ++lane) {
          for (int column = (x + lane) * cell; column < (x + lane + 1) * cell; ++column) {
            sums[lane] += columnSums[column < canvas.width ? column : canvas.width - 1];
          }
        }
        store(grid.row(channel, y) + x, cellMean(finish, Vec4(Float(load(sums)))).x);
      }
    }
  }
}

[[gnu::flatten]] void halve(GridPlanes from, GridPlanes to, Rows rows) {
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int x = 0; x < to.width; x += laneCount) {
      const Int left = counting(x) * 2 - 1;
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
      const Vec4 wider = lerp(gridAcross(from, across, down.first[0]),
                              gridAcross(from, across, down.first[0] + 1), down.share);
      storePixels(level, x, y, lerp(loadPixels(level, x, y), wider, finish.glowSpread));
    }
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
