// Adds a layer of smoke to both grids of the volume. Whole warps skip the blocks that are left out.

#include "passes/columns.glsl"
#include "passes/layer.glsl"
#include "shared/smoke.glsl"

layout(local_size_x = 256) in;

void main() {
  uint index = batch.firstIndex + gl_GlobalInvocationID.x;
  uint slot = batch.firstSlot + index;
  uint block = slot / blockSlots;
  uint blockStep = drawing.lighting.blockStep;
  if (index >= batch.endIndex || block != depositedBlockOf(block / blockStep, blockStep)) {
    return;
  }
  Particle p = asShown(drawingKey, withExtras(index, unpackParticle(loadRow(index), batch.now)));
  if (isAlive(p)) {
    depositSmoke(lightGrid, layerStyle(), sourceAt(0), slot, p);
    depositSmoke(cameraGrid, layerStyle(), sourceAt(0), slot, p);
  }
}
