#pragma once

#include "gpu/dispatcher.hpp"
#include "gpu/programs.hpp"
#include "gpu/storage.hpp"

namespace spindrift::gpu {

/// Adds particles to fields, and passes stencils over them.
class FieldPasses {
 public:
  FieldPasses(Programs& programs, Queue& queue) : programs_(programs), queue_(queue) {}

  void deposit(const ChunkedColumns& particles, const DepositPlan& plan, const Columns& cells);
  void sweep(const FieldPlan& plan, const Columns& cells);

 private:
  Programs& programs_;
  Queue& queue_;
  Dispatcher dispatcher_{queue_};
  Uniforms coupling_{couplingsBinding};
  Uniforms obstacles_{obstaclesBinding};
  Uniforms sweep_{sweepBinding};
};

}  // namespace spindrift::gpu
