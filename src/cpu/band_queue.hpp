#pragma once

#include "cpu/kernels.hpp"
#include "cpu/workers.hpp"
#include "sim/device.hpp"

namespace spindrift::cpu {

Banding bandingOf(Size size);
Rows rowsOf(int band, const Banding& banding, int height);

/// Holds passes over one canvas back, and then carries each band through all of them while it is in
/// a core's cache. A pass may read no other band of that canvas.
class BandQueue {
 public:
  using Work = std::function<void(const Band&)>;

  BandQueue(Workers& workers, PassTimes& times) : workers_(workers), times_(times) {}

  /// First runs what is held for any other `canvas`.
  void add(const Surface& canvas, Pass pass, std::size_t scratchBytes, Work work);
  void run();
  void drop() { held_.clear(); }

  [[nodiscard]] bool holds(Pass pass) const;

 private:
  struct Held {
    Pass pass;
    std::size_t scratchOffset;
    Work work;
  };

  Workers& workers_;
  PassTimes& times_;
  const Surface* canvas_ = nullptr;
  std::vector<Held> held_;
  std::size_t scratchBytes_ = 0;
};

}  // namespace spindrift::cpu
