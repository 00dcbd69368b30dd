#pragma once

#include "cpu/kernels.hpp"
#include "cpu/workers.hpp"
#include "sim/device.hpp"

namespace spindrift::cpu {

Banding bandingOf(Size size);
Rows rowsOf(int band, const Banding& banding, int height);

/// Defers the passes over one canvas, and then runs all of them on each band while that band is in
/// a core's cache. A pass must not read any other band of that canvas.
class BandQueue {
 public:
  using Work = std::function<void(const Band&)>;

  BandQueue(Workers& workers, PassTimes& times) : workers_(workers), times_(times) {}

  /// If passes are pending for a different canvas, this runs them first.
  void add(const Surface& canvas, Pass pass, std::size_t scratchBytes, Work work);
  void run();
  void drop() { pending_.clear(); }

  [[nodiscard]] bool holds(Pass pass) const;

 private:
  struct Pending {
    Pass pass;
    std::size_t scratchOffset;
    Work work;
  };

  Workers& workers_;
  PassTimes& times_;
  const Surface* canvas_ = nullptr;
  std::vector<Pending> pending_;
  std::size_t scratchBytes_ = 0;
};

}  // namespace spindrift::cpu
