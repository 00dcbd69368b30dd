#pragma once

#include "base/system.hpp"
#include "cpu/kernels.hpp"
#include "sim/backend.hpp"

namespace spindrift::cpu {

class BlockPool final : public Pool {
 public:
  void resize(std::uint32_t count) override;
  void read(std::uint32_t first, std::span<Particle> into) const override;
  void write(std::uint32_t first, std::span<const Particle> from) override;

  [[nodiscard]] Block* blocks() const { return memory_.as<Block>(); }

 private:
  Pages memory_;
};

/// The job points into the plan, which must outlive it.
LayerJob jobFor(const LayerPlan& plan, Block* blocks);

}  // namespace spindrift::cpu
