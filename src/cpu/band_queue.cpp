#include "cpu/band_queue.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/stopwatch.hpp"

namespace spindrift::cpu {

Banding bandingOf(Size size) {
  constexpr int mostPixels = 1 << 15;
  const int stride = divideUp(size.width, widestBundle) * widestBundle;
  const int rows = std::min(mostPixels / stride, Banding::mostRows);
  const int shift = std::countr_zero(std::bit_floor(static_cast<unsigned>(rows)));
  return {shift, stride, divideUp(size.height, 1 << shift)};
}

Rows rowsOf(int band, const Banding& banding, int height) {
  return {band << banding.shift, std::min((band + 1) << banding.shift, height)};
}

void BandQueue::add(const Surface& canvas, Pass pass, std::size_t scratchBytes, Work work) {
  if (&canvas != canvas_) {
    run();
  }
  canvas_ = &canvas;
  scratchBytes_ = pending_.empty() ? 0 : scratchBytes_;
  pending_.push_back({pass, scratchBytes_, std::move(work)});
  scratchBytes_ += divideUp<std::size_t>(scratchBytes, 64) * 64;
}

void BandQueue::run() {
  struct alignas(64) Worker {
    int nextBand = -1;
    PassTimes seconds{};
  };
  if (pending_.empty()) {
    return;
  }
  const std::vector<Pending> passes = std::exchange(pending_, {});
  const Banding banding = bandingOf(canvas_->size);
  std::vector<Worker> workers(workers_.count());
  const Stopwatch whole;
  workers_.run(banding.count, [&](int index) {
    Worker& worker = workers[Workers::current()];
    const bool continues = std::exchange(worker.nextBand, index + 1) == index;
    std::byte* scratch = workers_.scratch(scratchBytes_);
    Stopwatch watch;
    for (const Pending& pending : passes) {
      pending.work({index, rowsOf(index, banding, canvas_->size.height), continues,
                    scratch + pending.scratchOffset});
      worker.seconds[static_cast<int>(pending.pass)] += watch.lap();
    }
  });

  // Divide the wall time among the passes in proportion to their thread time.
  PassTimes seconds{};
  for (const Worker& worker : workers) {
    std::ranges::transform(seconds, worker.seconds, seconds.begin(), std::plus());
  }
  const double scale =
      whole.milliseconds() / std::accumulate(seconds.begin(), seconds.end(), 1e-12);
  for (std::size_t pass = 0; pass < seconds.size(); ++pass) {
    times_[pass] += seconds[pass] * scale;
  }
}

bool BandQueue::holds(Pass pass) const {
  return std::ranges::find(pending_, pass, &Pending::pass) != pending_.end();
}

}  // namespace spindrift::cpu
