#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <tuple>

#include "sound/signal_follower.hpp"

namespace spindrift {

/// Spectrum frames by time, and the signals that follow from them. Each signal is worked out once,
/// as far as it is asked for, so every seek finds the same.
class SpectrumHistory final : public Signals {
 public:
  /// It keeps only the last `capacity` frames.
  explicit SpectrumHistory(std::size_t capacity) : capacity_(capacity) {}

  void add(const AnalyzedFrame& frame);
  /// The time of its last frame.
  [[nodiscard]] double end() const;
  [[nodiscard]] AnalyzedFrame frameAt(double seconds) const;

  [[nodiscard]] double valueOf(const Signal& signal, const Meter& meter,
                               double seconds) const override;
  [[nodiscard]] std::int64_t countOf(SignalKind kind, const Meter& meter, double apart,
                                     double seconds) const override;

 private:
  /// With a gap of so many frames or more, it counts strokes.
  using Key = std::tuple<Signal, Meter, std::optional<std::int64_t>>;

  struct Curve {
    SignalFollower follower;
    std::int64_t end = 0;
    std::deque<float> values{};
    std::int64_t count = 0;
    std::optional<std::int64_t> lastCounted{};
    std::uint64_t lastUse = 0;
  };

  [[nodiscard]] std::int64_t first() const { return end_ - std::ssize(frames_); }
  /// It holds the value of the nearest frame that the history has.
  [[nodiscard]] float lookUp(const Key& key, std::int64_t index) const;
  void makeRoomForACurve() const;

  std::size_t capacity_;
  mutable std::mutex lock_;
  std::deque<AnalyzedFrame> frames_;
  std::int64_t end_ = 0;
  mutable std::map<Key, Curve> curves_;
  mutable std::uint64_t uses_ = 0;
};

}  // namespace spindrift
