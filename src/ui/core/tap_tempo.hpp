#pragma once

#include <vector>

#include "sound/signal.hpp"

namespace spindrift::ui {

/// Finds a tempo from taps. The first of a run begins a bar.
class TapTempo {
 public:
  /// The meter after a tap at this time. A lone tap only moves the beat of a steady tempo.
  Meter tap(double seconds, Meter meter);

 private:
  std::vector<double> taps_;
};

}  // namespace spindrift::ui
