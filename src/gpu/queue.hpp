#pragma once

#include <atomic>
#include <functional>

#include "base/stop_flag.hpp"
#include "base/stopwatch.hpp"
#include "gl/objects.hpp"

namespace spindrift::gpu {

/// Feeds the driver in short batches, and keeps at most two under way. Work can then be stopped at
/// once, no watchdog fires, and the window's own drawing gets its turn. A batch's length is learnt,
/// as cards differ a thousandfold; results never depend on it.
class Queue {
 public:
  /// Submits `count` items from `first`.
  using Batch = std::function<void(std::uint32_t first, std::uint32_t count)>;

  struct Job {
    std::uint32_t count;
    double workEach;  ///< In pixels drawn, or forces applied.
    std::uint32_t mostAtOnce;
    GLbitfield uses;  ///< The barrier bits for the ways in which it reaches earlier results.
    /// Its work may turn out far less than stated, so quick batches say little about the next.
    bool uneven = false;
  };

  /// A job's batches must not depend on each other.
  void submit(const Job& job, const Batch& batch);

  /// Makes what shaders have written visible to these uses. No other place issues barriers.
  void barrier(GLbitfield uses);
  /// Notes that a shader has run, outside submit()'s own bookkeeping.
  void ranShader() { unseenBy_ = GL_ALL_BARRIER_BITS; }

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
  void learnFrom(const Submission& done, double heldSeconds);

  double budget_ = 1 << 22;
  Submission open_;
  Submission fenced_;
  GLbitfield unseenBy_ = 0;
  StopFlag stop_;
};

}  // namespace spindrift::gpu
