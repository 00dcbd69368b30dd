#pragma once

#include <atomic>
#include <functional>

#include "base/stop_flag.hpp"
#include "base/stopwatch.hpp"
#include "gl/objects.hpp"
#include "sim/device.hpp"

namespace spindrift::gpu {

/// The cost of one particle or pixel.
struct Cost {
  double work;  ///< In pixels drawn, or forces applied. It decides the size of batches.
  double bytes = 0;
  double atomics = 0;

  [[nodiscard]] Cost times(double count) const {
    return {work * count, bytes * count, atomics * count};
  }
};

/// Submits work in short batches, with at most two in flight. Work can then be stopped quickly, no
/// watchdog fires, and the window can still draw. The batch size adapts, because GPUs differ a
/// thousandfold in speed. Results never depend on it.
class Queue {
 public:
  using Batch = std::function<void(std::uint32_t first, std::uint32_t count)>;

  struct Job {
    std::uint32_t count;
    Cost each;
    std::uint32_t mostAtOnce;
    GLbitfield uses;  ///< The barrier bits for the ways in which the job accesses earlier results.
    /// The real cost may be far below `each`, so a quick batch says little about the next.
    bool uneven = false;
  };

  /// A job's batches must not depend on each other.
  void submit(const Job& job, const Batch& batch);

  /// Makes what shaders have written visible to these uses. No other place issues barriers.
  void barrier(GLbitfield uses);
  /// Records that a shader has run. submit() does this itself after each batch.
  void ranShader() {
    pendingBarriers_ = GL_ALL_BARRIER_BITS;
    ++counts_.dispatches;
  }
  WorkCounts takeCounts() { return std::exchange(counts_, {}); }

  void stopWhen(const std::atomic<bool>* stop) { stop_ = {stop}; }
  /// Waits for all work so far, or throws Interrupted.
  void drain();

 private:
  /// The batches between two fences.
  struct Submission {
    double work = 0;
    Stopwatch sinceStart;
    gl::Fence fence;
  };

  void await(const gl::Fence& fence) const;
  void adaptBudget(const Submission& done, double stallSeconds);

  double budget_ = 1 << 22;
  Submission open_;
  Submission fenced_;
  GLbitfield pendingBarriers_ = 0;
  WorkCounts counts_;
  StopFlag stop_;
};

}  // namespace spindrift::gpu
