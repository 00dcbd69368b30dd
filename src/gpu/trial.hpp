#pragma once

#include <array>
#include <functional>
#include <optional>

namespace spindrift::gpu {

/// Picks the faster of two methods that give the same result, by timing a few real uses of each.
/// Those few wait for the device; after them, nothing does.
class Trial {
 public:
  /// With a `verdict`, nothing is timed.
  explicit Trial(std::optional<bool> verdict) : verdict_(verdict) {}

  /// Calls `work` once. Only work of one same `size` is compared, and 0 is too small to time.
  void run(std::size_t size, const std::function<void(bool second)>& work);

 private:
  /// The first use of each method also compiles it, and the fastest of its uses counts.
  static constexpr int usesToTime = 6;

  std::optional<bool> verdict_;
  int uses_ = 0;
  std::size_t size_ = 0;
  std::array<double, 2> fastest_{};
};

}  // namespace spindrift::gpu
