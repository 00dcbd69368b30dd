// What changes from one dispatch to the next.

#pragma once

struct Batch {
  uint firstSlot;   // That of the chunk,
  uint firstIndex;  // of which this dispatch takes [firstIndex, endIndex).
  uint endIndex;
  uint rounds;  // Particles to an invocation, 1 to 32.
  uint now;
  int tickCount;
  int obstacleCount;
  uint turn;  // A number for each layer that is drawn.
  bool sparse;
  int firstGroupRow;
  bool vertical;
  uint blockStep;  // A deposit takes so many blocks, this far apart.
  uint blocks;
};
layout(std140, binding = 4) uniform BatchBlock { Batch plannedBatch; };
Batch batch = plannedBatch;
