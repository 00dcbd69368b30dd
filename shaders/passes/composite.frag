// Lays a drawn layer on the canvas.

layout(r32ui, binding = 0) readonly uniform uimage2D sums;
layout(r32ui, binding = 1) readonly uniform uimage2DArray carries;
layout(rgba16ui, binding = 2) readonly uniform uimage2D canvas;
layout(rgba32f, binding = 3) readonly uniform image2D paint;

out uvec4 result;

vec4 paintAt(ivec2 pixel) {
  if (form.blend != blendAdd || form.method == drawQuads) {
    return imageLoad(paint, pixel);
  }
  uvec3 carried =
      uvec3(imageLoad(carries, ivec3(pixel, 0)).r, imageLoad(carries, ivec3(pixel, 1)).r,
            imageLoad(carries, ivec3(pixel, 2)).r);
  return vec4(ivec3(wholeSums(imageLoad(sums, pixel).r, carried)), 0.0);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  result = uvec4(composited(vec4(imageLoad(canvas, pixel)), paintAt(pixel)));
}
