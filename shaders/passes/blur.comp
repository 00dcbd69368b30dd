// One direction of the box blur. An invocation slides the box along a run of pixels, so a pixel
// costs two loads at any radius. The second, vertical pass also fades.

#include "passes/batch.glsl"
#include "shared/trails.glsl"

layout(local_size_x = 64) in;
const int segmentLength = 16;

layout(std140, binding = 2) uniform FadingBlock { Fading fading; };
layout(rgba16ui, binding = 2) readonly uniform restrict uimage2D canvas;
layout(rgba16ui, binding = 3) writeonly uniform restrict uimage2D result;

// A load beyond the edge gives transparent black, whatever alpha the driver returns for it.
ivec4 pixelAt(ivec2 pixel, ivec2 size) {
  bool inside = all(lessThan(uvec2(pixel), uvec2(size)));
  return ivec4(imageLoad(canvas, pixel)) & (inside ? -1 : 0);
}

void main() {
  Fading box = fading;
  ivec2 size = imageSize(canvas);
  ivec2 step = batch.vertical != 0 ? ivec2(0, 1) : ivec2(1, 0);
  ivec2 pixel = step.yx * int(gl_GlobalInvocationID.x) +
                step * (int(gl_WorkGroupID.y) + batch.firstGroupRow) * segmentLength;
  ivec4 inside = ivec4(0);
  for (int offset = -box.radius; offset <= box.radius; ++offset) {
    inside += pixelAt(pixel + step * offset, size);
  }
  ivec4 behind = pixelAt(pixel - step * (box.radius + 1), size);
  for (int i = 0; i < segmentLength; ++i, pixel += step) {
    ivec4 ahead = pixelAt(pixel + step * (box.radius + 1), size);
    ivec4 mean = ivec4(blurred(box, vec4(inside), vec4(behind + ahead)));
    imageStore(result, pixel, uvec4(batch.vertical != 0 ? ivec4(faded(box, vec4(mean))) : mean));
    behind = pixelAt(pixel - step * box.radius, size);
    inside += ahead - behind;
  }
}
