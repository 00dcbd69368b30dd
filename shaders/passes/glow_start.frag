// The glow's first level, from square cells of the canvas.

out vec4 result;

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * finish.glowCell;
  uvec4 sum = uvec4(0u);
  for (int y = 0; y < finish.glowCell; ++y) {
    for (int x = 0; x < finish.glowCell; ++x) {
      sum += imageLoad(canvas, min(corner + ivec2(x, y), imageSize(canvas) - 1));
    }
  }
  result = cellMean(finish, vec4(ivec4(sum)));
}
