// Builds the arguments of the shared math from a layer's uniform blocks.

#include "distance_words.glsl"
#include "event_words.glsl"
#include "passes/batch.glsl"
#include "passes/cells.glsl"
#include "passes/drawing.glsl"
#include "passes/table.glsl"

struct Forces {
  uvec4 words[forceRows];
};

// The arrays are only as large as this layer's forces and obstacles need.
struct PackedTick {
  Births births;
  Emitter emitter;
  Kinematics kinematics;
  Assembly assembly;
  SubEmitterLink link;
  Forces forces;
  Obstacle obstacles[obstacleRows];
  PictureObstacle pictures[pictureRows];
};

layout(std140, binding = 0) uniform TickBlock {
  PackedTick ticks[severalTicks ? maxTicksPerPass : 1];
};

// A constant index lets the driver read a tick's plan as plain constants.
int lastTick() { return severalTicks ? batch.tickCount - 1 : 0; }

// This is a uniform because a constant would unroll the obstacle loops, which spills registers.
int countOf(Obstacles tick) { return batch.obstacleCount; }

Obstacle obstacleAt(Obstacles tick, int index) { return ticks[tick].obstacles[index]; }

PictureObstacle pictureAt(Obstacles tick, int index) { return ticks[tick].pictures[index]; }

#include "shared/appearance.glsl"
#include "shared/motion.glsl"

// force_calls.glsl, which the host generates, reads the packed force arguments with these.
uint wordAt(Forces forces, int at) { return forces.words[at / 4][at % 4]; }
int intAt(Forces forces, int at) { return int(wordAt(forces, at)); }
float floatAt(Forces forces, int at) { return uintBitsToFloat(wordAt(forces, at)); }

vec vecAt(Forces forces, int at) {
  return vec(vec3(floatAt(forces, at), floatAt(forces, at + 1), floatAt(forces, at + 2)));
}

NoiseState noiseStateAt(Forces forces, int at) {
  return NoiseState(wordAt(forces, at), wordAt(forces, at + 1));
}

float variedAt(Forces forces, int at, Body body) {
  return valueFor(body,
                  Interval(floatAt(forces, at), floatAt(forces, at + 1), intAt(forces, at + 2)),
                  wordAt(forces, at + 3));
}

#include "force_calls.glsl"

Source sourceAt(int t) {
  return Source(birthKey, ticks[t].births, ticks[t].emitter, 0u, ticks[t].emitter.keptSites,
                2u * ticks[t].emitter.keptSites, ticks[t].assembly, ticks[t].link, 0);
}

Dynamics dynamicsAt(int t) {
  return Dynamics(motionKey, ticks[t].kinematics, ticks[t].forces, t, 0);
}

Style layerStyle() {
  return Style(drawingKey, drawing.raster, Ramps(rampKeys, 0, Mesh(0, couplings[0].lattice), 0),
               drawing.lighting, 0);
}
