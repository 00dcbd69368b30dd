#pragma once

#include <type_traits>

#include "cpu/kernels.hpp"

// The members of Kernels, for the instruction set that SPINDRIFT_ISA names.
namespace spindrift::cpu::SPINDRIFT_ISA {

template <auto Member>
using Loop = std::remove_pointer_t<std::remove_cvref_t<decltype(Kernels().*Member)>>;

/// The floats of a kernel::Flow.
constexpr int flowColumns = 6;

/// What the job's fields do to these slots at its one tick.
void findFlows(const LayerJob& job, Slots slots, float* flows);

Loop<&Kernels::deposit> deposit;
Loop<&Kernels::moveSums> moveSums;
Loop<&Kernels::sweep> sweep;
Loop<&Kernels::step> step;
Loop<&Kernels::binPoints> binPoints;
Loop<&Kernels::binSprites> binSprites;
Loop<&Kernels::colors> colors;
Loop<&Kernels::gatherPoints> gatherPoints;
Loop<&Kernels::gatherSprites> gatherSprites;
Loop<&Kernels::cullSprites> cullSprites;
Loop<&Kernels::composite> composite;
Loop<&Kernels::layHeld> layHeld;
Loop<&Kernels::fade> fade;
Loop<&Kernels::downsample> downsample;
Loop<&Kernels::halve> halve;
Loop<&Kernels::upsample> upsample;
Loop<&Kernels::finish> finish;

}  // namespace spindrift::cpu::SPINDRIFT_ISA
