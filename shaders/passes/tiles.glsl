// Which squares of the picture a layer has reached, so that laying it down can skip the rest.
// A mark is the number of the layer's turn, so none is ever cleared. Only a sparse layer marks
// what it touches.

#pragma once

#include "passes/batch.glsl"

const int tileSide = 32;
const int tilesInRow = 256;

struct Marks {
  uint touched;
  uint overflowed;
};
layout(std430, binding = 2) restrict buffer TileBlock { Marks tiles[]; };

int tileOf(ivec2 pixel) { return pixel.y / tileSide * tilesInRow + pixel.x / tileSide; }

// From one corner to the other, both included.
void markTouched(ivec2 least, ivec2 most) {
  for (int y = least.y / tileSide; y <= most.y / tileSide; ++y) {
    for (int x = least.x / tileSide; x <= most.x / tileSide; ++x) {
      tiles[y * tilesInRow + x].touched = batch.turn;
    }
  }
}

bool isTouched(ivec2 pixel) { return !batch.sparse || tiles[tileOf(pixel)].touched == batch.turn; }
