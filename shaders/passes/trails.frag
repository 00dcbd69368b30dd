// One direction of the blur. The second pass, down the columns, also fades.

layout(std140, binding = 2) uniform FadingBlock { Fading plan; };
layout(rgba16ui, binding = 2) readonly uniform uimage2D canvas;

out uvec4 result;

// Beyond the edge is transparent black.
uvec4 neighbour(int offset) {
  ivec2 pixel = ivec2(gl_FragCoord.xy) + (fades ? ivec2(0, offset) : ivec2(offset, 0));
  bool inside = fades ? uint(pixel.y) < imageSize(canvas).y : uint(pixel.x) < imageSize(canvas).x;
  return imageLoad(canvas, pixel) & (inside ? ~0u : 0u);
}

void main() {
  Fading fading = plan;
  fading.flash = int(flash);
  uvec4 inside = neighbour(0);
  vec4 pixel = vec4(inside);
  if (blurs) {
    for (int reach = 1; reach <= fading.radius; ++reach) {
      inside += neighbour(-reach) + neighbour(reach);
    }
    uvec4 ends = neighbour(-fading.radius - 1) + neighbour(fading.radius + 1);
    pixel = blurred(fading, vec4(inside), vec4(ends));
  }
  result = uvec4(fades ? faded(fading, pixel) : pixel);
}
