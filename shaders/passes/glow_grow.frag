// A level of the glow, blended with all the smaller ones.

layout(rgba32f, binding = 4) readonly uniform image2D level;

out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  result = lerp(imageLoad(level, pixel), enlargedGlow(pixel, 0.5), finish.glowSpread);
}
