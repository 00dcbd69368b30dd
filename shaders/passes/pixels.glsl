// The common part of compute passes that run one invocation per pixel.

#include "passes/batch.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

ivec2 ownPixel() { return ivec2(gl_GlobalInvocationID.xy) + ivec2(0, batch.firstGroupRow * 8); }

bool isWithin(ivec2 pixel, ivec2 size) { return all(lessThan(pixel, size)); }
