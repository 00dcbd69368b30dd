// The finished picture.

out uvec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 halo = glows ? enlargedGlow(pixel, finish.inverseGlowCell) : vec4(0.0);
  Finish look = finish;
  look.inLight = int(inLight);
  result = uvec4(finished(look, vec4(imageLoad(canvas, pixel)), halo, pixel.x, pixel.y));
}
