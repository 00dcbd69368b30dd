#pragma once

#include "sim/backend.hpp"
#include "sim/field_layout.hpp"
#include "sim/running_layer.hpp"

namespace spindrift {

/// A scene's fields on a backend.
class RunningFields {
 public:
  [[nodiscard]] bool empty() const { return layouts_.empty(); }
  /// Null if it is empty.
  [[nodiscard]] Columns* cells() const { return cells_.get(); }

  /// Takes an edit. A field whose mesh stays as it was keeps what it holds.
  void adopt(Backend& backend, const Scene& scene);
  /// The same fields on another backend.
  [[nodiscard]] RunningFields copiedTo(Backend& backend) const;
  void restart();

  /// Plans the span's one tick, which comes before the layers take it.
  [[nodiscard]] FieldsPlan planTick(const TickSpan& span,
                                    const std::vector<RunningLayer>& layers) const;
  /// Fills in how a layer meets its fields at the span's last tick.
  void couple(LayerPlan& plan, std::size_t layer, const TickSpan& span) const;

 private:
  std::vector<FieldLayout> layouts_;
  std::unique_ptr<Columns> cells_;
};

}  // namespace spindrift
