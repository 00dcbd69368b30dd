#pragma once

#include "sim/backend.hpp"

namespace spindrift {

struct CpuOptions {
  int threads = 0;               ///< 0 takes every core.
  std::string instructionSet{};  ///< Empty takes the fastest.
};

std::unique_ptr<Device> makeCpuDevice(const CpuOptions& options = {});
std::unique_ptr<Backend> makeCpuBackend(const CpuOptions& options = {});

/// The instruction sets that this processor can run, fastest first.
std::vector<std::string> usableInstructionSets();

/// The colours of particles from either backend, as RGBA bytes with red lowest.
/// `first` is the slot of the first.
std::vector<std::uint32_t> colorsOf(const LayerPlan& plan, std::uint32_t first,
                                    std::span<const Particle> particles,
                                    std::span<const Extras> extras = {});

}  // namespace spindrift
