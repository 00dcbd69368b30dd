#pragma once

#include "cpu/cpu_backend.hpp"
#include "sim/device.hpp"

namespace spindrift {

std::unique_ptr<Device> makeCpuDevice(const CpuOptions& options = {});

}  // namespace spindrift
