// The chunk of a layer's particles that one pass works on.

struct Batch {
  uint firstSlot;
  uint firstIndex;  // The pass takes [firstIndex, endIndex) of the chunk.
  uint endIndex;
  int tickCount;
  uint rounds;  // Particles to an invocation, 1 to 32.
  uint zero;    // Keeps a load that the compiler would drop.
};
layout(std140, binding = 4) uniform BatchBlock { Batch plannedBatch; };
Batch batch = plannedBatch;

// A constant index lets the driver read a tick's plan as plain constants.
int lastTick() { return severalTicks ? batch.tickCount - 1 : 0; }

#ifdef READS_AHEAD

// Some drivers load from a storage buffer word by word, and from an image of it all at once.
layout(rgba32ui, binding = 5) uniform restrict uimageBuffer motions;
layout(rg32ui, binding = 6) uniform restrict uimageBuffer lives;

Particle loadParticle(uint index) {
  vec4 motion = uintBitsToFloat(imageLoad(motions, int(index)));
  uvec4 life = imageLoad(lives, int(index));
  return unpackParticle(motion.xy, motion.zw, life.x, life.y);
}

void storeParticle(uint index, Particle p, bool isNew) {
  imageStore(motions, int(index), floatBitsToUint(vec4(p.position, p.velocity)));
  imageStore(lives, int(index), uvec4(p.key, packClock(p), 0u, 0u));
}

#else

layout(std430, binding = 0) restrict buffer Motions { vec4 motions[]; };
layout(std430, binding = 1) restrict buffer Lives { uvec2 lives[]; };

Particle loadParticle(uint index) {
  vec4 motion = motions[index];
  uvec2 life = lives[index];
  return unpackParticle(motion.xy, motion.zw, life.x, life.y);
}

// Only a birth changes a key.
void storeParticle(uint index, Particle p, bool isNew) {
  motions[index] = vec4(p.position, p.velocity);
  if (isNew) {
    lives[index].x = p.key;
  }
  lives[index].y = packClock(p);
}

#endif
