// The chunk of a layer's particles that a pass works on.

#pragma once

#include "shared/particle.glsl"
#include "variant.glsl"

layout(std430, binding = 0) restrict buffer ParticleBlock { uint particleWords[]; };

uint wordIndex(uint index, int column) {
  return (index / blockSlots * columns + uint(column)) * blockSlots + index % blockSlots;
}

Row loadRow(uint index) {
  Row row;
  for (int column = 0; column < particleColumns; ++column) {
    row.words[column] = particleWords[wordIndex(index, column)];
  }
  return row;
}

// A steady column is written only where it has changed, and an empty slot only as it empties.
void storeRow(uint index, Row row, Row old) {
  if (row.words[clockColumn] != 0u) {
    for (int column = 0; column < firstSteadyColumn; ++column) {
      particleWords[wordIndex(index, column)] = row.words[column];
    }
  }
  for (int column = firstSteadyColumn; column < particleColumns; ++column) {
    if (row.words[column] != old.words[column]) {
      particleWords[wordIndex(index, column)] = row.words[column];
    }
  }
}
