// The distance fields of a scene's image and text obstacles.

#include "passes/batch.glsl"

layout(std430, binding = 6) readonly restrict buffer DistanceBlock { uint distanceWords[]; };

uint distanceWord(Obstacles obstacles, uint index) { return distanceWords[index]; }

int pictureCountOf(Obstacles obstacles) { return batch.pictureCount; }
