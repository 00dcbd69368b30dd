#include "shared/blocks.glsl"

layout(std140, binding = 4) uniform BatchBlock { Batch plannedBatch; };
Batch batch = plannedBatch;
