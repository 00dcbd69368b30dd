// The stencil passes of slime. The scent settles at 1 if a layer is spread evenly over the stage.

#pragma once

#include "shared/fields/stencil.glsl"

void layScent(IN(Stencil) stencil, Cell cell) {
  put(stencil.mesh, laidPlane, cell,
      lerp(takeSum(stencil, massSum, cell), valueAt(stencil.mesh, densityPlane, cell),
           Float(stencil.field.lasting)));
}

// The sensed value, `smell`, peaks when the scent is at capacity. A fuller vein attracts less,
// because otherwise the whole network would collapse into a few lines.
void spreadScent(IN(Stencil) stencil, Cell cell) {
  Float scent = lerp(valueAt(stencil.mesh, laidPlane, cell),
                     meanAround(stencil.mesh, laidPlane, cell), Float(stencil.field.spread));
  precise Float fullness = scent * stencil.field.inverseCapacity;
  precise Float smell = scent * roughReciprocal(1.0f + fullness * fullness);
  put(stencil.mesh, densityPlane, cell, scent);
  put(stencil.mesh, smellPlane, cell, smell);
}

// Adds another field's scent to the sensed value. A negative gain repels.
void mixScent(IN(Stencil) stencil, Cell cell) {
  bool alike = stencil.other.lattice.width == stencil.mesh.lattice.width &&
               stencil.other.lattice.height == stencil.mesh.lattice.height;
  Float scent = alike ? valueAt(stencil.other, densityPlane, cell)
                      : densityAt(stencil.other, onStage(stencil.mesh.lattice, pointOf(cell)));
  precise Float smell = valueAt(stencil.mesh, smellPlane, cell) + scent * stencil.gain;
  put(stencil.mesh, smellPlane, cell, smell);
}
