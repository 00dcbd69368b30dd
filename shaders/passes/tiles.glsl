// Marks the tiles that a sparse layer has drawn to, so that compositing can skip the rest. A mark
// is the layer's serial number, so marks never need clearing.

#include "passes/batch.glsl"

const int tileSide = 32;
const int tilesInRow = 256;

struct Marks {
  uint touched;
  uint overflowed;
};
layout(std430, binding = 2) restrict buffer TileBlock { Marks tiles[]; };

int tileOf(ivec2 pixel) { return pixel.y / tileSide * tilesInRow + pixel.x / tileSide; }

// Both corners are inclusive.
void markTouched(ivec2 least, ivec2 most) {
  for (int y = least.y / tileSide; y <= most.y / tileSide; ++y) {
    for (int x = least.x / tileSide; x <= most.x / tileSide; ++x) {
      tiles[y * tilesInRow + x].touched = batch.serial;
    }
  }
}

bool isTouched(ivec2 pixel) {
  return batch.sparse == 0 || tiles[tileOf(pixel)].touched == batch.serial;
}
