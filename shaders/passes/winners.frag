// Paints each pixel that a replacing particle of this chunk has won.

layout(binding = 1) uniform usampler2D winners;

out vec4 paint;

void main() {
  uint slot = texelFetch(winners, ivec2(gl_FragCoord.xy), 0).r - 1u;
  uint index = slot - firstSlot;
  if (index >= endIndex) {
    discard;
  }
  // A discarded pixel may still run on beside its neighbours, so it too needs an index in range.
  Particle p = loadParticle(min(index, endIndex - 1u));
  if (previews) {
    p = betweenTicks(0, slot, p);
  }
  paint = taken(pigment(unpackColor(packColor(colorOf(lastTick(), slot, p)))));
}
