#pragma once

#include <functional>

namespace spindrift {

/// Long work calls this now and then with the share that is done. It may throw to cancel the work.
using Progress = std::function<void(double)>;

}  // namespace spindrift
