#include "cpu/loops/loops.hpp"

#define SPINDRIFT_TEXT_OF(name) #name
#define SPINDRIFT_TEXT(name) SPINDRIFT_TEXT_OF(name)

namespace spindrift::cpu::SPINDRIFT_ISA {

extern const Kernels kernels;
constinit const Kernels kernels{.name = SPINDRIFT_TEXT(SPINDRIFT_ISA),
                                .deposit = deposit,
                                .moveSums = moveSums,
                                .sweep = sweep,
                                .particles = {&in2d::particles, &in3d::particles},
                                .depositSmoke = depositSmokeOf,
                                .scanVolume = scanVolumeRow,
                                .gatherPoints = gatherPoints,
                                .sprites = {gatherSprites, cullSprites},
                                .fullSprites = {gatherSprites, cullSprites},
                                .composite = composite,
                                .expose = expose,
                                .compositeHeld = compositeHeld,
                                .overlay = overlay,
                                .fade = fade,
                                .warp = warp,
                                .sumCells = sumCells,
                                .averageCells = averageCells,
                                .halve = halve,
                                .upsample = upsample,
                                .finish = finish,
                                .paste = paste,
                                .shadeSurface = shadeSurface,
                                .addSubframe = addSubframe};

}  // namespace spindrift::cpu::SPINDRIFT_ISA
