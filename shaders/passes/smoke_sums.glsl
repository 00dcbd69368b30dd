// Accumulates smoke with atomics. A pixel's weighted colour and weight are a square of four words
// in `sums`. The layers of `overflows` count the carries of its five sums, and then hold its
// opacity.

#include "passes/sums.glsl"
#include "shared/smoke_sums.glsl"

ivec2 smokeWordOf(ivec2 pixel, int sum) { return pixel * 2 + ivec2(sum & 1, sum >> 1); }

void addSmoke(ivec2 pixel, uvec4 weights, uint opacity) {
  for (int sum = 0; sum < smokeSumCount; ++sum) {
    uint amount = sum < 4 ? weights[sum & 3] : opacity;
    uint before = sum < 4 ? imageAtomicAdd(sums, smokeWordOf(pixel, sum), amount)
                          : imageAtomicAdd(overflows, ivec3(pixel, smokeSumCount), amount);
    if (before + amount < before) {
      imageAtomicAdd(overflows, ivec3(pixel, sum), 2u);
      tiles[tileOf(pixel)].overflowed = batch.serial;
    }
  }
}

float takeSmokeSum(ivec2 pixel, int sum, uint word) {
  uint carries = word >> 31;
  if (tiles[tileOf(pixel)].overflowed == batch.serial) {
    carries += imageLoad(overflows, ivec3(pixel, sum)).r;
    imageStore(overflows, ivec3(pixel, sum), uvec4(0u));
  }
  return wideSum(word & 0x7fffffffu, carries);
}

// Returns a pixel's paint, and clears its sums.
vec4 takeSmoke(ivec2 pixel) {
  uint opacity = imageLoad(overflows, ivec3(pixel, smokeSumCount)).r;
  if (opacity == 0u && tiles[tileOf(pixel)].overflowed != batch.serial) {
    return vec4(0.0);
  }
  imageStore(overflows, ivec3(pixel, smokeSumCount), uvec4(0u));
  vec4 weights;
  for (int sum = 0; sum < 4; ++sum) {
    weights[sum] = takeSmokeSum(pixel, sum, imageLoad(sums, smokeWordOf(pixel, sum)).r);
    imageStore(sums, smokeWordOf(pixel, sum), uvec4(0u));
  }
  return smokePaint(weights, takeSmokeSum(pixel, 4, opacity));
}

// Takes the paint of a layer of either light or smoke.
vec4 takeSums(ivec2 pixel) {
  return drawingKey.blend == blendSmoke ? takeSmoke(pixel) : vec4(ivec3(takeLight(pixel)), 0.0);
}
