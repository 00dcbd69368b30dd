// The shared math as C++, and the loops over pixels around it. SPINDRIFT_ISA names the instruction
// set.

#define SPINDRIFT_VARIANT SPINDRIFT_ISA::pixels
#define SPINDRIFT_REGISTERS 1

#include "cpu/kernels.hpp"
#include "kernel/dialect.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {

namespace {

// clang-format off
#include "cpu/loops/math.inc"
#include "cpu/loops/layer.inc"
#include "cpu/loops/pixels.inc"
#include "cpu/loops/tiles.inc"
#include "cpu/loops/trails.inc"
#include "cpu/loops/look.inc"
// clang-format on

}  // namespace

extern const cpu::PixelKernels kernels;
constinit const cpu::PixelKernels kernels{gatherPoints, gatherSprites, composite, fade,
                                          startGlow,    shrinkGlow,    growGlow,  finish};

}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
