#pragma once

#include "sim/field_layout.hpp"
#include "sim/plan.hpp"

namespace spindrift {

/// One field at one tick.
class FieldPlanner {
 public:
  FieldPlanner(const Scene& scene, const FieldLayout& field, const Instant& now,
               const Instant& before, std::int64_t tick);

  /// These two take a place among the field's members.
  [[nodiscard]] kernel::Coupling coupling(std::size_t member) const;
  /// One block of its slots in so many adds to the field.
  [[nodiscard]] std::uint32_t blockStep(std::size_t member) const { return shares_[member].step; }

  /// Its sweeps, and what they need.
  [[nodiscard]] FieldPlan plan() const;
  /// How strongly a slime smells the others.
  [[nodiscard]] float attractionToOthers() const;

 private:
  struct Share {
    const Layer* layer;
    const Force* force;
    double peak = 0;  ///< The most that it ever adds.
    std::uint32_t step = 1;
    double depositors = 1;
  };
  class Values;

  void scaleDeposits();
  [[nodiscard]] kernel::Stirrer stirrer(double reach, double rate) const;
  void planKind(kernel::Coupling& plan, const Values& values) const;

  const Scene& scene_;
  const FieldLayout& field_;
  Instant now_;
  Instant before_;
  std::int64_t tick_;
  double dt_;
  std::vector<Share> shares_;
  double sumPerAmount_ = 0;
};

}  // namespace spindrift
