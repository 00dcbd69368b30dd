// Paints each pixel that a replacing particle of this chunk has won.

layout(r32ui, binding = 0) readonly uniform uimage2D winners;

out vec4 paint;

void main() {
  uint slot = imageLoad(winners, ivec2(gl_FragCoord.xy)).r - 1u;
  uint index = slot - batch.firstSlot;
  if (index >= batch.endIndex) {
    discard;
  }
  // A discarded pixel may still run on beside its neighbours, so it too needs an index in range.
  Particle p = loadParticle(min(index, batch.endIndex - 1u));
  if (previews) {
    p = betweenTicks(0, slot, p);
  }
  paint = taken(pigment(unpackColor(packColor(colorOf(lastTick(), slot, p)))));
}
