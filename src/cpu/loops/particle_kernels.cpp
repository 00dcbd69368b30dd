// The shared math as C++, and the loops over particles around it. SPINDRIFT_ISA names the
// instruction set.

#define SPINDRIFT_VARIANT SPINDRIFT_ISA::particles
#define SPINDRIFT_REGISTERS 2

#include "cpu/kernels.hpp"
#include "kernel/dialect.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {

namespace {

// clang-format off
#include "cpu/loops/math.inc"
#include "cpu/loops/layer.inc"
#include "cpu/loops/step.inc"
#include "cpu/loops/binning.inc"
// clang-format on

}  // namespace

extern const cpu::ParticleKernels kernels;
constinit const cpu::ParticleKernels kernels{step, binPoints, binSprites, colors};

}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
