#pragma once

#include <deque>
#include <optional>

#include "gl/objects.hpp"
#include "sim/device.hpp"

namespace spindrift::gpu {

/// Times passes by the device's own clock, and reads results only once they are ready.
class PassTimer {
 public:
  /// Records a timestamp. The time since the previous one is charged to the pass that `ends`.
  void stamp(std::optional<Pass> ends = {}) {
    constexpr std::size_t manyPending = 256;
    if (pending_.size() >= manyPending) {
      collect();
    }
    if (spare_.empty()) {
      spare_.push_back(gl::makeQuery(GL_TIMESTAMP));
    }
    glQueryCounter(spare_.back().id(), GL_TIMESTAMP);
    pending_.push_back({std::move(spare_.back()), ends});
    spare_.pop_back();
  }

  PassTimes take() {
    collect();
    return std::exchange(times_, {});
  }

 private:
  struct Stamp {
    gl::Handle query;
    std::optional<Pass> ends;
  };

  void collect() {
    for (; !pending_.empty(); pending_.pop_front()) {
      Stamp& oldest = pending_.front();
      GLint ready = GL_FALSE;
      glGetQueryObjectiv(oldest.query.id(), GL_QUERY_RESULT_AVAILABLE, &ready);
      if (ready == GL_FALSE) {
        return;
      }
      GLuint64 now = 0;
      glGetQueryObjectui64v(oldest.query.id(), GL_QUERY_RESULT, &now);
      if (oldest.ends && now > last_) {
        times_[static_cast<int>(*oldest.ends)] += static_cast<double>(now - last_) / 1e6;
      }
      last_ = now;
      spare_.push_back(std::move(oldest.query));
    }
  }

  std::deque<Stamp> pending_;
  std::vector<gl::Handle> spare_;
  GLuint64 last_ = 0;
  PassTimes times_{};
};

}  // namespace spindrift::gpu
