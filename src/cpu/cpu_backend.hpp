#pragma once

#include "sim/backend.hpp"

namespace spindrift {

struct CpuOptions {
  int threads = 0;               ///< 0 uses every core.
  std::string instructionSet{};  ///< An empty name selects the fastest.
};

std::unique_ptr<Device> makeCpuDevice(const CpuOptions& options = {});
std::unique_ptr<Backend> makeCpuBackend(const CpuOptions& options = {});

/// The instruction sets that this processor can run, fastest first.
std::vector<std::string> usableInstructionSets();

/// The colours of particles from either backend, as RGBA bytes. particles[0] is in slot `first`.
std::vector<std::uint32_t> colorsOf(const LayerPlan& plan, std::uint32_t first,
                                    std::span<const Particle> particles,
                                    std::span<const Extras> extras = {});

}  // namespace spindrift
