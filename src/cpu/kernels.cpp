// The shared math as C++, and the loops around it. SPINDRIFT_ISA names the instruction set.

#include "cpu/kernels.hpp"

#include <utility>

#include "kernel/dialect.hpp"

namespace spindrift::kernel::SPINDRIFT_ISA {

namespace {

// clang-format off
#include "shared/exact.glsl"
#include "shared/random.glsl"
#include "shared/noise.glsl"
#include "shared/forces.glsl"
#include "shared/obstacles.glsl"
#include "shared/emitters.glsl"
#include "shared/particle.glsl"
#include "shared/color.glsl"
#include "shared/trails.glsl"
#include "shared/glow.glsl"
#include "shared/look.glsl"

#include "cpu/loops/pixels.inc"
#include "cpu/loops/layer.inc"
#include "cpu/loops/particles.inc"
#include "cpu/loops/tiles.inc"
#include "cpu/loops/trails.inc"
#include "cpu/loops/look.inc"
// clang-format on

}  // namespace

#define SPINDRIFT_QUOTE(name) #name
#define SPINDRIFT_NAME(name) SPINDRIFT_QUOTE(name)

extern const cpu::Kernels kernels;
constinit const cpu::Kernels kernels{SPINDRIFT_NAME(SPINDRIFT_ISA),
                                     step,
                                     binPoints,
                                     binSprites,
                                     gatherPoints,
                                     gatherSprites,
                                     composite,
                                     colors,
                                     fade,
                                     startGlow,
                                     shrinkGlow,
                                     growGlow,
                                     finish};

}  // namespace spindrift::kernel::SPINDRIFT_ISA
