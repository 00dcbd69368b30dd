// Accesses the planes of a scene's fields, or its volume of smoke. On the GPU, a run of cells is a
// single cell.

#include "shared/blocks.glsl"
#include "variant.glsl"

layout(std430, binding = 4) restrict buffer CellBlock { uint cellWords[]; };
layout(std140, binding = 5) uniform CouplingBlock { Coupling couplings[couplingRows]; };

uint loadCells(Cells cells, int word) { return cellWords[word]; }

uint cellByte(Cells cells, int place) { return cellWords[place >> 2] >> (place & 3) * 8 & 255u; }

float loadCellsTwice(Cells cells, int word) { return uintBitsToFloat(cellWords[word]); }

vec2 loadCellPairs(Cells cells, int word) {
  return uintBitsToFloat(uvec2(cellWords[word], cellWords[word + 1]));
}

float gatherCell(Cells cells, int start, int word) { return loadCellsTwice(cells, start + word); }

vec2 gatherPair(Cells cells, int start, int word) { return loadCellPairs(cells, start + word); }

void storeCells(Cells cells, int word, uint bits) { cellWords[word] = bits; }

void addCell(Cells cells, int start, int word, int amount) {
  if (amount != 0) {
    atomicAdd(cellWords[start + word], uint(amount));
  }
}

void addPair(Cells cells, int start, int word, int left, int right) {
  addCell(cells, start, word, left);
  addCell(cells, start + 1, word, right);
}

void addQuad(Cells cells, int start, int word, int a, int b, int c, int d) {
  addPair(cells, start, word, a, b);
  addPair(cells, start + 2, word, c, d);
}

vec4 gatherQuad(Cells cells, int start, int word) {
  return vec4(gatherPair(cells, start, word), gatherPair(cells, start + 2, word));
}

vec2 takeCellPairs(Cells cells, int word) {
  ivec2 pair = ivec2(cellWords[word], cellWords[word + 1]);
  cellWords[word] = cellWords[word + 1] = 0u;
  return vec2(pair);
}

void storeCellQuads(Cells cells, int word, vec4 v) {
  for (int i = 0; i < 4; ++i) {
    cellWords[word + i] = floatBitsToUint(v[i]);
  }
}
