#define SPINDRIFT_REGISTERS 1

#include <array>

#include "cpu/loops/pixels.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

namespace {

/// Sums each column over `rows`, and counts the last row `repeats` more times.
void sumColumns(const CanvasPlanes& canvas, int channel, Rows rows, int repeats, int* sums) {
  for (int x = 0; x < canvas.width; x += 2 * laneCount) {
    const std::uint16_t* pixels = canvas.row(channel, rows.top) + x;
    Uint both = 0U;
    Uint odd = 0U;
    for (int row = rows.top; row < rows.bottom + repeats; ++row) {
      const Uint pairs = load(reinterpret_cast<const uint*>(pixels));
      both = both + pairs;
      odd = odd + (pairs >> 16U);
      pixels += row + 1 < rows.bottom ? canvas.stride : 0;
    }
    storePairs(sums + x, {both - (odd << 16U), odd});
  }
}

/// Sums each run of `cell` columns. The last column fills what the last run lacks.
void sumRuns(int* columns, int width, int cell, int* sums) {
  for (int x = width; x < width + cell; ++x) {
    columns[x] = columns[width - 1];
  }
  alignas(64) int boxes[laneCount];
  for (int x = 0; x < width;) {
    Int box = 0;
    for (int i = 0; i < cell; ++i) {
      box = box + load(columns + x + i);
    }
    store(boxes, box);
    for (const int first = x; x < first + laneCount && x < width; x += cell) {
      *sums++ = boxes[x - first];
    }
  }
}

}  // namespace

[[gnu::flatten]] void sumCells(int cell, CanvasPlanes canvas, Planes<int> sums, const Band& band) {
  auto* columns = static_cast<int*>(band.scratch);
  for (int y = band.rows.top / cell; y * cell < band.rows.bottom; ++y) {
    const int end = (y + 1) * cell;
    const Rows rows = overlapOf({y * cell, end}, band.rows);
    for (int channel = 0; channel < 3; ++channel) {
      sumColumns(canvas, channel, rows, rows.bottom == canvas.height ? end - rows.bottom : 0,
                 columns);
      sumRuns(columns, canvas.width, cell, sums.row(channel, band.index + y));
    }
  }
}

[[gnu::flatten]] void averageCells(const Finish& finish, Planes<int> sums, Banding banding,
                                   GridPlanes grid) {
  for (int y = 0; y < grid.height; ++y) {
    const int first = y * finish.glowCell >> banding.shift;
    const int last = ((y + 1) * finish.glowCell - 1) >> banding.shift;
    for (int x = 0; x < grid.width; x += laneCount) {
      const auto total = [&](int channel) {
        Int sum = 0;
        for (int band = first; band <= last && band < banding.count; ++band) {
          sum = sum + load(sums.row(channel, band + y) + x);
        }
        return Float(sum);
      };
      storePixels(grid, x, y, cellMean(finish, {total(0), total(1), total(2), 0.0F}));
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
