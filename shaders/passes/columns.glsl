// Loads and stores particles in the bound chunk of a layer's pool.

#include "shared/particle.glsl"
#include "variant.glsl"

layout(std430, binding = 0) restrict buffer ParticleBlock { uint particleWords[]; };

uint wordIndex(uint index, int column) { return wordPlace(index, column, columns); }

uint poolWord(PoolWords words, uint index) { return particleWords[index]; }

Row loadRow(uint index) {
  Row row;
  for (int column = 0; column < particleColumns; ++column) {
    row.words[column] = particleWords[wordIndex(index, column)];
  }
  return row;
}

Particle withExtras(uint index, Particle p) {
  p.tint = columns > tintColumn ? particleWords[wordIndex(index, tintColumn)] : 0u;
  p.flight = columns > flightColumn ? particleWords[wordIndex(index, flightColumn)] : 0u;
  return p;
}

// The extra columns change only at a birth.
void storeExtras(uint index, Particle p) {
  if (columns > tintColumn) {
    particleWords[wordIndex(index, tintColumn)] = p.tint;
  }
  if (columns > flightColumn) {
    particleWords[wordIndex(index, flightColumn)] = p.flight;
  }
}

// Writes the key and clock only if they changed, and skips the other columns of an empty slot.
void storeRow(uint index, Row row, Row old) {
  for (int column = 0; column < particleColumns; ++column) {
    if (isSteady(column) ? row.words[column] != old.words[column] : row.words[clockColumn] != 0u) {
      particleWords[wordIndex(index, column)] = row.words[column];
    }
  }
}
