#include "cpu/field_passes.hpp"

#include <algorithm>

#include "sim/field_layout.hpp"

namespace spindrift::cpu {

namespace {

/// Less work than this, in cells or particles, is done sooner than another thread wakes.
constexpr int leastTask = 1 << 12;

}  // namespace

void FieldPasses::deposit(const Columns& particles, const DepositPlan& plan, Columns& cells) {
  const kernel::Lattice& mesh = plan.coupling.lattice;
  const int firstSum =
      mesh.first - kernel::borderRows * mesh.stride + kernel::massSum * mesh.planeWords;
  const int sumWords =
      sumPlanesOf(static_cast<kernel::FieldKind>(plan.coupling.kind)) * mesh.planeWords;
  const std::uint64_t stride = std::uint64_t{plan.blockStep} * kernel::blockSlots;
  const auto blocks = static_cast<int>(divideUp<std::uint64_t>(plan.count, stride));
  const int depositors = blocks * int{kernel::blockSlots};
  // A further share pays only while its particles outweigh the adding up of its sums.
  const int shares = std::clamp(
      std::min(1 + 2 * depositors / mesh.planeWords, depositors / leastTask), 1, workers_.count());
  if (std::exchange(cutShort_, true)) {
    spareSums_ = {};
  }
  spareSums_.reserve(sizeof(std::uint32_t) * sumWords * (shares - 1));
  const auto spareOf = [&](int share) {
    return spareSums_.as<std::uint32_t>() + std::ptrdiff_t{sumWords} * (share - 1);
  };
  const auto slotOf = [&](int share) {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(blocks * share / shares * stride, plan.count));
  };
  workers_.run(shares, [&](int share) {
    kernels_.deposit({plan.coupling, wordsIn(&cells), share > 0 ? spareOf(share) : wordsIn(&cells),
                      share > 0 ? firstSum : 0, wordsIn(&particles), particles.count, particles.now,
                      plan.blockStep},
                     {slotOf(share), slotOf(share + 1)});
  });
  constexpr int wordsAtOnce = 1 << 15;
  workers_.run(shares > 1 ? divideUp(sumWords, wordsAtOnce) : 0, [&](int task) {
    const int first = task * wordsAtOnce;
    for (int share = 1; share < shares; ++share) {
      kernels_.moveSums(spareOf(share) + first, wordsIn(&cells) + firstSum + first,
                        std::min(wordsAtOnce, sumWords - first));
    }
  });
  cutShort_ = false;
}

void FieldPasses::sweep(const FieldPlan& plan, Columns& cells) {
  for (const auto& [pass, sweep] : plan.sweeps) {
    const SweepJob job{pass,           &sweep, &plan.field, &plan.obstacles, plan.obstacleCount,
                       wordsIn(&cells)};
    const int height = sweep.mesh.height;
    const int strips =
        std::min({sweep.mesh.width * height / leastTask, 2 * workers_.count(), height});
    if (strips > 1) {
      workers_.run(strips, [&](int strip) {
        kernels_.sweep(job, {height * strip / strips, height * (strip + 1) / strips});
      });
    } else {
      kernels_.sweep(job, {0, height});
    }
  }
}

}  // namespace spindrift::cpu
