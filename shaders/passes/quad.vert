// The quad covers a sprite's bounds, which lie on pixel edges, so rasterisation is exact.

#include "passes/drawing.glsl"

layout(location = 0) in vec4 quadColor;
layout(location = 1) in vec4 quadCenterAndAxis;
layout(location = 2) in uvec2 quadCorners;
layout(location = 3) in vec2 quadRadiusAndCell;
layout(location = 4) in vec4 quadStroke;

flat out vec4 color;
flat out vec4 centerAndAxis;
flat out vec2 radiusAndCell;
flat out vec4 stroke;

// A diagonal stroke fills little of its bounding box, so it gets a padded, oriented box instead.
vec2 cornerOfStroke() {
  float halfLength = length(quadStroke.xy);
  vec2 heading = halfLength > 0.0 ? quadStroke.xy / halfLength : vec2(1.0, 0.0);
  float reach = max(quadRadiusAndCell.x, quadStroke.z) * 1.42 + 2.5;
  vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  return quadCenterAndAxis.xy + heading * side.x * (halfLength * 1.42 + reach) +
         vec2(-heading.y, heading.x) * side.y * reach;
}

void main() {
  vec2 corner = vec2(quadCorners[gl_VertexID & 1] & 0xffffu, quadCorners[gl_VertexID >> 1] >> 16);
  if (drawingKey.stretches != 0) {
    bool shows = (quadCorners.x & 0xffffu) < (quadCorners.y & 0xffffu) &&
                 quadCorners.x >> 16 < quadCorners.y >> 16;
    corner = shows ? cornerOfStroke() : vec2(0.0);
  }
  gl_Position = vec4(corner / drawing.raster.canvas * 2.0 - 1.0, 0.0, 1.0);
  color = quadColor;
  centerAndAxis = quadCenterAndAxis;
  radiusAndCell = quadRadiusAndCell;
  stroke = quadStroke;
}
