// A level of the glow, blended with all the smaller ones.

layout(binding = 2) uniform sampler2D level;

out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  result = lerp(texelFetch(level, pixel, 0), enlargedGlow(pixel, 0.5), finish.glowSpread);
}
