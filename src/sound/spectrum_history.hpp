#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <tuple>

#include "sound/signal_follower.hpp"

namespace spindrift {

/// Stores spectrum frames, and computes signals from them on demand. Each value is computed once
/// and cached, so every seek sees the same values.
class SpectrumHistory final : public Signals {
 public:
  /// Only the last `capacity` frames are kept.
  explicit SpectrumHistory(std::size_t capacity) : capacity_(capacity) {}

  void add(const AnalyzedFrame& frame);
  /// The time of the last frame.
  [[nodiscard]] double end() const;
  [[nodiscard]] AnalyzedFrame frameAt(double seconds) const;

  [[nodiscard]] double valueOf(const Signal& signal, const Meter& meter,
                               double seconds) const override;
  [[nodiscard]] std::int64_t countOf(SignalKind kind, const Meter& meter, double apart,
                                     double seconds) const override;

 private:
  /// If the third member is set, the curve counts hits or beats at least that many frames apart.
  using Key = std::tuple<Signal, Meter, std::optional<std::int64_t>>;

  struct Curve {
    Curve(const Signal& signal, const Meter& meter) : follower(signal, meter) {}

    /// Late in a long song, a new curve takes a while, and must not hold up those that are playing.
    std::mutex lock;
    SignalFollower follower;
    std::int64_t end = 0;
    std::deque<float> values;
    std::int64_t count = 0;
    std::optional<std::int64_t> lastCounted;
    std::uint64_t lastUse = 0;  ///< This one is under `curvesLock_`.
  };

  [[nodiscard]] std::int64_t first() const { return end_ - std::ssize(frames_); }
  /// An index outside the history is clamped to it, except that a negative one gives 0.
  [[nodiscard]] float lookUp(const Key& key, std::int64_t index) const;
  [[nodiscard]] std::shared_ptr<Curve> curveFor(const Key& key) const;

  std::size_t capacity_;
  mutable std::shared_mutex lock_;
  std::deque<AnalyzedFrame> frames_;
  std::int64_t end_ = 0;
  mutable std::mutex curvesLock_;
  mutable std::map<Key, std::shared_ptr<Curve>> curves_;
  mutable std::uint64_t uses_ = 0;
};

}  // namespace spindrift
