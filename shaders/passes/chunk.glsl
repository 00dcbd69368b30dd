// The chunk of a layer's particles that one pass works on.

layout(std430, binding = 0) restrict buffer Motions { vec4 motions[]; };
layout(std430, binding = 1) restrict buffer Lives { uvec2 lives[]; };

struct Batch {
  uint firstSlot;
  uint firstIndex;  // The pass takes [firstIndex, endIndex) of the chunk.
  uint endIndex;
  int tickCount;
  uint rounds;  // Particles to an invocation, 32 at most.
  uint zero;    // Keeps a load that the compiler would drop.
};
layout(std140, binding = 4) uniform BatchBlock { Batch plannedBatch; };
Batch batch = plannedBatch;

// A constant index lets the driver read a tick's plan as plain constants.
int lastTick() { return severalTicks ? batch.tickCount - 1 : 0; }

Particle loadParticle(uint index) {
  vec4 motion = motions[index];
  uvec2 life = lives[index];
  return unpackParticle(motion.xy, motion.zw, life.x, life.y);
}
