#include "passes/batch.glsl"
#include "passes/cells.glsl"
#include "passes/columns.glsl"
#include "shared/fields/couplings.glsl"

layout(local_size_x = 256) in;

void main() {
  uint place = gl_GlobalInvocationID.x;
  uint index =
      batch.firstIndex + place / blockSlots * batch.blockStep * blockSlots + place % blockSlots;
  if (place / blockSlots < batch.blocks && index < batch.endIndex) {
    Particle p = unpackParticle(loadRow(index), batch.now);
    Mesh mesh = Mesh(0, couplings[0].lattice);
    if (isAlive(p)) {
      depositParticle(fieldKind, mesh, mesh, couplings[0], p);
    }
  }
}
