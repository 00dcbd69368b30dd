// Where points and stamps land, by atomics.

// For adding, the low bits of a pixel's three sums, and how often each has carried.
// For replacing, the highest slot that reached the pixel, plus 1.
layout(r32ui, binding = 0) uniform restrict uimage2D sums;
layout(r32ui, binding = 1) uniform restrict uimage2DArray carries;

void claim(ivec2 pixel, uint slot) { imageAtomicMax(sums, pixel, slot + 1u); }

uint packLight(uvec3 weights) {
  return weights.r | weights.g << greenShift | weights.b << blueShift;
}

// One atomic adds all three channels. The old value shows which of them carried, which is rare.
void addLight(ivec2 pixel, uint light) {
  uint before = imageAtomicAdd(sums, pixel, light);
  uint after = before + light;
  uint into = before ^ light ^ after;
  uint carried =
      (into >> greenShift & 1u) | (into >> blueShift & 1u) << 1 | uint(after < before) << 2;
  for (; carried != 0u; carried &= carried - 1u) {
    imageAtomicAdd(carries, ivec3(pixel, findLSB(carried)), 1u);
  }
}

// Some devices' atomics wait out their cache misses one by one. There, lone points are held back,
// and plain loads of all their pixels let the misses overlap.
const bool holdsLight =
    readsAhead && form.method == drawPoints && form.blend == blendAdd && form.streaks == 0;
const uint mostHeld = 4u;
ivec4 heldX = ivec4(0);
ivec4 heldY = ivec4(0);
uvec4 heldLight = uvec4(0u);  // The newest first; 0 ends the list.

void holdLight(ivec2 pixel, uint light) {
  heldX = ivec4(pixel.x, heldX.xyz);
  heldY = ivec4(pixel.y, heldY.xyz);
  heldLight = uvec4(light, heldLight.xyz);
}

void releaseLight() {
  if (!holdsLight) {
    return;
  }
  uint nothing = 0u;
  for (uint i = 0u; i < mostHeld; ++i) {
    nothing |= imageLoad(sums, ivec2(heldX[i], heldY[i])).r & batch.zero;
  }
  while (heldLight.x != 0u) {
    addLight(ivec2(heldX.x, heldY.x), heldLight.x | nothing);
    heldX = heldX.yzwx;
    heldY = heldY.yzwx;
    heldLight = uvec4(heldLight.yzw, 0u);
  }
}
