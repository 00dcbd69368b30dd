#pragma once

#include <string_view>
#include <vector>

#include "cpu/kernels.hpp"

namespace spindrift::cpu {

/// The kernels that this processor can run, fastest first. All give the same bits.
std::vector<const Kernels*> usableKernels();

/// The usable kernels of this name, or the fastest for an empty one. Else an InputError.
const Kernels& kernelsNamed(std::string_view name);

}  // namespace spindrift::cpu
