#include "gpu/queue.hpp"

#include <algorithm>

namespace spindrift::gpu {

namespace {

constexpr double batchSeconds = 0.04;
constexpr double leastBudget = 1 << 20;
constexpr double mostUnevenBudget = 1 << 26;
constexpr double mostBudget = 1 << 30;

}  // namespace

void Queue::submit(const Job& job, const Batch& batch) {
  constexpr std::uint32_t warp = 32;
  barrier(job.uses);
  counts_.bytes += job.count * job.each.bytes;
  counts_.atomics += job.count * job.each.atomics;
  for (std::uint32_t first = 0, count = 0; first < job.count; first += count) {
    stop_.throwIfStopped();
    const double budget = job.uneven ? std::min(budget_, mostUnevenBudget) : budget_;
    const double fits = std::max(budget / job.each.work, 1.0);
    count = static_cast<std::uint32_t>(std::min<double>(fits, job.mostAtOnce));
    count = count >= job.count - first ? job.count - first
            : count > warp             ? count / warp * warp
                                       : count;
    const Stopwatch stall;
    if (open_.work == 0) {
      open_.sinceStart = stall;
    }
    batch(first, count);
    ranShader();
    open_.work += count * job.each.work;
    if (open_.work * 2 >= budget) {
      open_.fence = gl::Fence::insert();
      const Submission earlier = std::exchange(fenced_, std::exchange(open_, {}));
      await(earlier.fence);
      adaptBudget(earlier, stall.seconds());
    }
  }
}

/// A long stall shows that batches are too long. If a submission finished soon after it began, even
/// counting idle time, batches can be longer.
void Queue::adaptBudget(const Submission& done, double stallSeconds) {
  if (stallSeconds > 2 * batchSeconds) {
    budget_ = std::max(budget_ * std::max(batchSeconds / stallSeconds, 0.25), leastBudget);
  } else if (done.work * 4 >= budget_ && done.sinceStart.seconds() < batchSeconds) {
    budget_ = std::min(budget_ * 2, mostBudget);
  }
}

void Queue::barrier(GLbitfield uses) {
  if ((pendingBarriers_ & uses) != 0) {
    glMemoryBarrier(pendingBarriers_ & uses);
    pendingBarriers_ &= ~uses;
    ++counts_.barriers;
  }
}

void Queue::drain() {
  stop_.throwIfStopped();
  await(gl::Fence::insert());
  gl::throwIfReset();
}

void Queue::await(const gl::Fence& fence) const {
  while (!fence.passesWithin(0.05)) {
    gl::throwIfReset();
    stop_.throwIfStopped();
  }
}

}  // namespace spindrift::gpu
