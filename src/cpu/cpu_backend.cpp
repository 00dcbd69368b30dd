#include "cpu/cpu_backend.hpp"

#include "cpu/layer_job.hpp"

namespace spindrift {

std::unique_ptr<Backend> makeCpuBackend(const CpuOptions& options) {
  return std::make_unique<Backend>(makeCpuDevice(options));
}

std::vector<std::uint32_t> colorsOf(const LayerPlan& plan, std::uint32_t first,
                                    std::span<const Particle> particles,
                                    std::span<const Extras> extras) {
  LayerPlan some = plan;
  some.key.drawing.hidesHeld = some.key.drawing.sliced = 0;
  some.count = static_cast<std::uint32_t>(particles.size());
  cpu::HostColumns cells(1);
  if (!plan.couplings.empty() && dynamic_cast<const cpu::HostColumns*>(plan.cells) == nullptr) {
    cells.resize(plan.cells->blocks());
    cells.write(0, plan.cells->wordsOf(0, cells.blocks()));
    some.cells = &cells;
  }
  Pool pool([](int count) { return std::make_unique<cpu::HostColumns>(count); });
  pool.setColumns(plan.key.dimensions, plan.columns);
  pool.resize(some.count);
  pool.write(0, particles);
  pool.writeExtras(0, extras);
  std::vector<std::uint32_t> colors(some.count + cpu::widestBundle);
  const cpu::PlannedJob planned(some, pool.columns());
  particleKernelsFor(cpu::kernelsNamed({}), planned.job())
      .colors(planned.job(), first, colors.data());
  colors.resize(some.count);
  return colors;
}

}  // namespace spindrift
