// The finished picture.

out uvec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 halo = glows ? enlargedGlow(pixel, finish.inverseGlowCell) : vec4(0.0);
  result = uvec4(finished(finish, vec4(texelFetch(canvas, pixel, 0)), halo, pixel.x, pixel.y));
}
