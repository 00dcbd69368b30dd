// One direction of the blur. The second pass, down the columns, also fades.

layout(std140, binding = 2) uniform FadingBlock { Fading plan; };
layout(binding = 0) uniform usampler2D canvas;

out uvec4 result;

// Beyond the edge is transparent black.
uvec4 neighbour(int offset) {
  ivec2 pixel = ivec2(gl_FragCoord.xy) + (fades ? ivec2(0, offset) : ivec2(offset, 0));
  ivec2 inside = clamp(pixel, ivec2(0), textureSize(canvas, 0) - 1);
  return texelFetch(canvas, inside, 0) * uint(pixel == inside);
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
