// Where points and stamps land, by atomics. All of it is zero between layers.
//
// Three sums share a word: 11 bits of red, 11 of green and 10 of blue. So one atomic adds a colour,
// and the old value shows which of them carried. Carries are added to the next word in the same
// way, which the same cache line holds. That word's carries are rare, and have a counter each.

#pragma once

#include "passes/claims.glsl"
#include "passes/tiles.glsl"
#include "shared/blocks.glsl"

layout(r32ui, binding = 1) uniform restrict uimage2DArray overflows;

const uvec3 fieldShifts = uvec3(0u, 11u, 22u);
const uvec3 fieldBits = uvec3(11u, 11u, 10u);

uint packFields(uvec3 fields) {
  uvec3 shifted = fields << fieldShifts;
  return shifted.r | shifted.g | shifted.b;
}

// Returns a 1 in each field that carried.
uint addFields(ivec2 word, uint fields) {
  uint before = imageAtomicAdd(sums, word, fields);
  uint after = before + fields;
  uint carriedInto = before ^ fields ^ after;
  return (carriedInto >> 11 & packFields(uvec3(1u, 1u, 0u))) | uint(after < before) << 22;
}

void addLight(ivec2 pixel, uint light) {
  uint carries = addFields(wordOf(pixel, 0), light);
  if (carries != 0u) {
    for (uint more = addFields(wordOf(pixel, 1), carries); more != 0u; more &= more - 1u) {
      imageAtomicAdd(overflows, ivec3(pixel, findLSB(more) / 11), 1u);
      tiles[tileOf(pixel)].overflowed = batch.turn;
    }
  }
}

// A carry out of one field has also added 1 to the next, which is taken back here.
uvec3 wholeFields(uint word, uvec3 carries) {
  uvec3 low = uvec3(word) >> fieldShifts & (uvec3(1u) << fieldBits) - 1u;
  return low + (carries << fieldBits) - uvec3(0u, carries.rg);
}

uvec3 takeOverflows(ivec2 pixel) {
  uvec3 counts;
  for (int channel = 0; channel < 3; ++channel) {
    counts[channel] = imageLoad(overflows, ivec3(pixel, channel)).r;
    imageStore(overflows, ivec3(pixel, channel), uvec4(0u));
  }
  return counts;
}

// Empties a pixel, and returns its three sums.
uvec3 takeLight(ivec2 pixel) {
  uvec2 words = uvec2(imageLoad(sums, wordOf(pixel, 0)).r, imageLoad(sums, wordOf(pixel, 1)).r);
  if (words != uvec2(0u)) {
    imageStore(sums, wordOf(pixel, 0), uvec4(0u));
    imageStore(sums, wordOf(pixel, 1), uvec4(0u));
  }
  uvec3 overflowed = uvec3(0u);
  if (tiles[tileOf(pixel)].overflowed == batch.turn) {
    overflowed = takeOverflows(pixel);
  }
  uvec3 carries = wholeFields(words.y, overflowed);
  uvec3 most = (uvec3(0u, carries.rg) + sumCeiling >> fieldBits) + 2u;
  uvec3 light = min(wholeFields(words.x, carries), sumCeiling);
  return max(light, uvec3(greaterThan(carries, most)) * sumCeiling);
}
