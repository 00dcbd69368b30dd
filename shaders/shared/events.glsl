// Builds the spawn event that a parent particle writes for its children.

#pragma once

#include "shared/appearance.glsl"
#include "shared/lifecycle.glsl"

// A particle that has fallen through the floor reports the point where it crossed the floor.
Vec placeOfEvent(IN(Kinematics) kinematics, Particle p) {
  precise Float depth = p.position.y - kinematics.floorLevel;
  precise Float share = depth * reciprocal(max(p.travel.y, 1e-6f));
  precise Vec crossing = p.position - p.travel * saturate(share);
  return flushTiny(select(depth > 0.0f, crossing, p.position));
}

Row eventOf(IN(Style) style, IN(Source) source, IN(Dynamics) dynamics, Uint slot,
            StepResult result) {
  Particle p = result.moved;
  Uint flags = result.spawnEvents;
  if (KEY(dynamics).passesColorOn != 0) {
    p.age = p.age - 1;  // Use the colour in which the particle was last drawn.
    flags = flags | (packColor(baseColorOf(style, source, slot, p)) & colorBits);
  }
  p.position = placeOfEvent(dynamics.kinematics, p);
  Row row = packParticle(p, 0u);
  row.words[flagsColumn] = flags;
  return row;
}
