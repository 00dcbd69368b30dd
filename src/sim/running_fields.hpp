#pragma once

#include "sim/backend.hpp"
#include "sim/field_layout.hpp"
#include "sim/running_layer.hpp"

namespace spindrift {

class RunningFields {
 public:
  [[nodiscard]] bool empty() const { return layouts_.empty(); }
  /// Null if the scene has no fields.
  [[nodiscard]] Columns* cells() const { return cells_.get(); }

  /// Applies an edit. A field keeps its contents if its kind, name and mesh size are unchanged.
  void adopt(Backend& backend, const Scene& scene);
  [[nodiscard]] RunningFields copiedTo(Backend& backend) const;
  void restart();

  /// Plans the fields for the span's only tick. This and the next two are in plan_fields.cpp.
  [[nodiscard]] FieldsPlan planTick(const TickSpan& span,
                                    const std::vector<RunningLayer>& layers) const;
  /// Fills in a layer's couplings for the span's last tick.
  void couple(LayerPlan& plan, std::size_t layer, const TickSpan& span) const;
  /// The surface of a layer for which showsSurface() is true, as it is after the span's last tick.
  [[nodiscard]] SurfacePlan planSurface(std::size_t layer, const TickSpan& span,
                                        const View& view) const;

 private:
  std::vector<FieldLayout> layouts_;
  std::unique_ptr<Columns> cells_;
};

}  // namespace spindrift
