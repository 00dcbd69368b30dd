// Spans a sprite's bounds, which lie on pixel edges, so the rasteriser has nothing to round.

#include "passes/drawing.glsl"

layout(location = 0) in vec4 quadColor;
layout(location = 1) in vec4 quadCenterAndAxis;
layout(location = 2) in uvec2 quadCorners;
layout(location = 3) in float quadRadius;

flat out vec4 color;
flat out vec4 centerAndAxis;
flat out float radius;

void main() {
  uvec2 corner = uvec2(quadCorners[gl_VertexID & 1] & 0xffffu, quadCorners[gl_VertexID >> 1] >> 16);
  gl_Position = vec4(vec2(corner) / drawing.raster.canvas * 2.0 - 1.0, 0.0, 1.0);
  color = quadColor;
  centerAndAxis = quadCenterAndAxis;
  radius = quadRadius;
}
