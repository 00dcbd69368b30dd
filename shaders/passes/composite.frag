// Lays a drawn layer on the canvas.

layout(binding = 0) uniform usampler2D canvas;
layout(binding = 1) uniform usampler2D sums;
layout(binding = 2) uniform usampler2DArray carries;
layout(binding = 3) uniform sampler2D paint;

out uvec4 result;

vec4 paintAt(ivec2 pixel) {
  if (form.blend != blendAdd || form.method == drawQuads) {
    return texelFetch(paint, pixel, 0);
  }
  uvec3 carried =
      uvec3(texelFetch(carries, ivec3(pixel, 0), 0).r, texelFetch(carries, ivec3(pixel, 1), 0).r,
            texelFetch(carries, ivec3(pixel, 2), 0).r);
  return vec4(ivec3(wholeSums(texelFetch(sums, pixel, 0).r, carried)), 0.0);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  result = uvec4(composited(vec4(texelFetch(canvas, pixel, 0)), paintAt(pixel)));
}
