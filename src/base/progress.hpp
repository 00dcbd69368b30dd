#pragma once

#include <functional>

namespace spindrift {

/// Long work calls this with the fraction that is done. The callback may throw to cancel the work.
using Progress = std::function<void(double)>;

}  // namespace spindrift
