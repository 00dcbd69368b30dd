// Accumulates points and stamps with atomics. All sums are zero between layers.
//
// Three sums share a word: 11 bits of red, 11 of green and 10 of blue. One atomic adds a colour,
// and the old value shows which channels carried. Carries are added in the same way to the next
// word, in the same cache line. Carries out of that word are rare, and go to separate counters.

#include "passes/claims.glsl"
#include "passes/tiles.glsl"
#include "shared/blocks.glsl"

layout(r32ui, binding = 1) uniform restrict uimage2DArray overflows;

const uvec3 channelShifts = uvec3(0u, 11u, 22u);
const uvec3 channelBits = uvec3(11u, 11u, 10u);

uint packChannels(uvec3 channels) {
  uvec3 shifted = channels << channelShifts;
  return shifted.r | shifted.g | shifted.b;
}

// Returns a 1 in each channel that carried.
uint addChannels(ivec2 word, uint channels) {
  uint before = imageAtomicAdd(sums, word, channels);
  uint after = before + channels;
  uint carriedInto = before ^ channels ^ after;
  return (carriedInto >> 11 & packChannels(uvec3(1u, 1u, 0u))) | uint(after < before) << 22;
}

void addLight(ivec2 pixel, uint light) {
  uint carries = addChannels(wordOf(pixel, 0), light);
  if (carries != 0u) {
    for (uint more = addChannels(wordOf(pixel, 1), carries); more != 0u; more &= more - 1u) {
      imageAtomicAdd(overflows, ivec3(pixel, findLSB(more) / 11), 1u);
      tiles[tileOf(pixel)].overflowed = batch.serial;
    }
  }
}

// A carry out of one channel has also added 1 to the next, which is taken back here.
uvec3 wholeChannels(uint word, uvec3 carries) {
  uvec3 low = uvec3(word) >> channelShifts & (uvec3(1u) << channelBits) - 1u;
  return low + (carries << channelBits) - uvec3(0u, carries.rg);
}

uvec3 takeOverflows(ivec2 pixel) {
  uvec3 counts;
  for (int channel = 0; channel < 3; ++channel) {
    counts[channel] = imageLoad(overflows, ivec3(pixel, channel)).r;
    imageStore(overflows, ivec3(pixel, channel), uvec4(0u));
  }
  return counts;
}

// Returns a pixel's three sums, and clears them.
uvec3 takeLight(ivec2 pixel) {
  uvec2 words = uvec2(imageLoad(sums, wordOf(pixel, 0)).r, imageLoad(sums, wordOf(pixel, 1)).r);
  if (words != uvec2(0u)) {
    imageStore(sums, wordOf(pixel, 0), uvec4(0u));
    imageStore(sums, wordOf(pixel, 1), uvec4(0u));
  }
  uvec3 overflowed = uvec3(0u);
  if (tiles[tileOf(pixel)].overflowed == batch.serial) {
    overflowed = takeOverflows(pixel);
  }
  uvec3 carries = wholeChannels(words.y, overflowed);
  uvec3 most = (uvec3(0u, carries.rg) + sumCeiling >> channelBits) + 2u;
  uvec3 light = min(wholeChannels(words.x, carries), sumCeiling);
  return max(light, uvec3(greaterThan(carries, most)) * sumCeiling);
}
