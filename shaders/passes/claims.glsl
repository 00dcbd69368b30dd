// Each pixel has two words. They hold sums of light in add mode, and a slot in replace mode.

layout(r32ui, binding = 0) uniform restrict uimage2D sums;

ivec2 wordOf(ivec2 pixel, int word) { return ivec2(pixel.x * 2 + word, pixel.y); }

// The highest slot wins the pixel. It is stored plus 1, so that 0 means no slot.
void claim(ivec2 pixel, uint slot) { imageAtomicMax(sums, wordOf(pixel, 0), slot + 1u); }

uint claimOn(ivec2 pixel) { return imageLoad(sums, wordOf(pixel, 0)).r - 1u; }

void dropClaim(ivec2 pixel) { imageStore(sums, wordOf(pixel, 0), uvec4(0u)); }
