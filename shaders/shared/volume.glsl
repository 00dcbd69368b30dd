// Finds how much light gets through smoke, without sorting. Particles add their optical depth to
// two grids, whose columns run along the light's rays and along the camera's. A scan down each
// column then gives every cell's transmittance. All sums are of integers, so their order does not
// matter.

#pragma once

#include "shared/camera.glsl"
#include "shared/smoke_sums.glsl"

struct VolumeCell {
  Int row;  // The camera's rows follow the light's.
  Int column;
  Int slice;
  Float density;  // How much smaller its cross-section is than that of a central cell.
};

// The grids have no bounds: x / √(1 + x²) contracts each axis, so cells grow away from the centre.
// Jitter turns their edges into fine noise.
VolumeCell cellAt(int grid, Vec3 point, Uint key, float bias) {
  precise Vec3 squares = point * point + 1.0f;
  Vec3 shrink = Vec3(coarseInverseSqrt(squares.x), coarseInverseSqrt(squares.y),
                     coarseInverseSqrt(squares.z));
  Vec3 counts = Vec3(float(volumeWidth), float(volumeHeight), float(volumeDepth));
  precise Vec3 cell =
      (point * shrink * 0.5f + 0.5f) * counts + (Vec3(randomChannels(key, forVolume)) - 0.5f);
  precise Float slice = cell.z - bias;
  precise Float slope = shrink.x * shrink.y;
  precise Float density = max(slope, 1e-3f) * slope * slope;
  VolumeCell found;
  found.row = Int(exactClamp(cell.y, 0.0f, float(volumeHeight - 1))) + grid * volumeHeight;
  found.column = Int(exactClamp(cell.x, 0.0f, float(volumeWidth - 1)));
  found.slice = Int(exactClamp(slice, 0.0f, float(volumeDepth - 1)));
  found.density = density;
  return found;
}

// `bias` moves it towards the light by that many cells.
VolumeCell lightCellOf(IN(Lighting) lighting, Vec position, Uint key, float bias) {
  return cellAt(lightGrid,
                Vec3(mapped(lighting.across, position), mapped(lighting.down, position),
                     mapped(lighting.along, position)),
                key, bias);
}

VolumeCell cameraCellOf(IN(Lighting) lighting, IN(Lens) lens, Projected point, Uint key) {
  precise Vec2 offset = point.pixel - Vec2(lens.center);
  precise Vec3 scaled = Vec3(offset.x, offset.y, point.depth) * Vec3(lighting.cameraScale);
  return cellAt(cameraGrid, scaled, key, 0.0f);
}

// `steps` is the optical depth that the particle would add to a central cell.
void addToVolume(Cells volume, IN(Lighting) lighting, VolumeCell cell, Float steps, Uint key) {
  precise Float amount = steps * cell.density + fraction(key) * 0.999f;
  addCell(volume, firstVolumeSum, (cell.row * volumeDepth + cell.slice) * volumeWidth + cell.column,
          Int(min(amount, lighting.mostDeposit)));
}

// The place of a cell's transmittance among the volume's bytes. Four slices share a word.
Int byteOf(VolumeCell cell) {
  return (((cell.row * (volumeDepth / 4) + (cell.slice >> 2)) * volumeWidth + cell.column) << 2) +
         (cell.slice & 3);
}

// The mean transmittance within a slab of this optical depth, (1 - e^-x) / x.
Float meanTransmittance(Float depth) {
  precise Float thin = 1.0f - depth * 0.5f;
  precise Float thick = (1.0f - decay(depth)) * roughReciprocal(max(depth, 0.05f));
  return select(depth > 0.05f, thick, thin);
}

// Scans the columns from `column` on, and clears their sums. The light's grid gets the
// transmittance in front of each cell, and the camera's the mean within it. One cell's depth is
// limited, so that the bytes still tell a second surface from a third.
void scanVolume(Cells volume, int row, int column, Int columns) {
  precise Float passed = Float(1.0f);
  Uint dither = hash(Uint(columns + row * volumeWidth));
  Uint codes = Uint(0u);
  for (int slice = 0; slice < volumeDepth; ++slice) {
    int sumWord = firstVolumeSum + (row * volumeDepth + slice) * volumeWidth + column;
    Uint sum = loadCells(volume, sumWord);
    precise Float seen = passed;
    if (anyLane(sum != 0u)) {
      storeCells(volume, sumWord, Uint(0u));
      precise Float depth = Float(Int(sum)) * (1.0f / opticalSteps);
      seen = row < volumeHeight ? passed : passed * meanTransmittance(depth);
      passed = select(sum != 0u, max(passed * decay(min(depth, 4.5f)), 1e-6f), passed);
    }
    codes = (codes >> 8u) | (transmittanceCode(seen, dither + uint(slice) * goldenStep) << 24u);
    if (slice % 4 == 3) {
      storeCells(volume, (row * (volumeDepth / 4) + slice / 4) * volumeWidth + column, codes);
    }
  }
}
