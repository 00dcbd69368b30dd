#pragma once

#include "cpu/storage.hpp"

namespace spindrift::cpu {

/// A LayerJob, and the plan that it points into.
class PlannedJob {
 public:
  PlannedJob(LayerPlan plan, const Columns& particles);
  PlannedJob(const PlannedJob&) = delete;
  PlannedJob& operator=(const PlannedJob&) = delete;

  [[nodiscard]] const LayerJob& job() const { return job_; }

 private:
  LayerPlan plan_;
  std::vector<std::uint32_t> forceWords_;
  std::vector<kernel::FormulaJob> formulas_;
  std::array<const kernel::FormulaJob*, kernel::rampCount> followed_{};
  LayerJob job_{};
};

/// Kernels process this many slots between checks of the stop flag.
constexpr std::uint32_t slotsAtOnce = 1 << 14;

}  // namespace spindrift::cpu
