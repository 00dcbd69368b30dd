#pragma once

#include "cpu/storage.hpp"

namespace spindrift::cpu {

/// Shares a field's passes out among the workers.
class FieldPasses {
 public:
  FieldPasses(const Kernels& kernels, Workers& workers) : kernels_(kernels), workers_(workers) {}

  void deposit(const Columns& particles, const DepositPlan& plan, Columns& cells);
  void sweep(const FieldPlan& plan, Columns& cells);

 private:
  const Kernels& kernels_;
  Workers& workers_;
  /// All but the first share of a deposit add to sums of their own, so there are no atomics.
  Pages spareSums_;
  bool cutShort_ = false;  ///< Unless it is, they are all zero between deposits.
};

}  // namespace spindrift::cpu
