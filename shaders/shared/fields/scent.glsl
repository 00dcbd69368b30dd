// Slime's scent. It settles at 1 where a layer is evenly spread over the stage.

#pragma once

#include "shared/fields/stencil.glsl"

void layScent(IN(Stencil) stencil, Cell cell) {
  put(stencil.mesh, laidPlane, cell,
      lerp(takeSum(stencil, massSum, cell), valueAt(stencil.mesh, densityPlane, cell),
           Float(stencil.field.lasting)));
}

// Scent smells best at the capacity. Past it a vein turns particles away, or the whole network
// would shrink into a few lines.
void spreadScent(IN(Stencil) stencil, Cell cell) {
  Float scent = lerp(valueAt(stencil.mesh, laidPlane, cell),
                     meanAround(stencil.mesh, laidPlane, cell), Float(stencil.field.spread));
  precise Float fullness = scent * stencil.field.inverseCapacity;
  precise Float smell = scent * roughReciprocal(1.0f + fullness * fullness);
  put(stencil.mesh, densityPlane, cell, scent);
  put(stencil.mesh, smellPlane, cell, smell);
}

// Adds another field's scent to the smell, or takes it away.
void mixScent(IN(Stencil) stencil, Cell cell) {
  bool alike = stencil.other.lattice.width == stencil.mesh.lattice.width &&
               stencil.other.lattice.height == stencil.mesh.lattice.height;
  Float scent = alike ? valueAt(stencil.other, densityPlane, cell)
                      : densityAt(stencil.other, onStage(stencil.mesh.lattice, pointOf(cell)));
  precise Float smell = valueAt(stencil.mesh, smellPlane, cell) + scent * stencil.gain;
  put(stencil.mesh, smellPlane, cell, smell);
}
