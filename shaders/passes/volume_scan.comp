// Turns the volume's sums into transmittance, with one invocation for each column.

#include "passes/cells.glsl"
#include "passes/pixels.glsl"
#include "shared/volume.glsl"

void main() {
  ivec2 column = ownPixel();
  if (isWithin(column, ivec2(volumeWidth, 2 * volumeHeight))) {
    scanVolume(0, column.y, column.x, column.x);
  }
}
