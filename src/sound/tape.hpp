#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <tuple>

#include "sound/follower.hpp"

namespace spindrift {

/// Slices of sound by time, and the signals that follow from them. Each signal is worked out once,
/// as far as it is asked for, so every seek finds the same.
class Tape final : public Signals {
 public:
  /// It keeps only the last `room` slices.
  explicit Tape(std::size_t room) : room_(room) {}

  void add(const HeardSlice& slice);
  /// The time of its last slice.
  [[nodiscard]] double end() const;
  [[nodiscard]] HeardSlice sliceAt(double seconds) const;

  [[nodiscard]] double valueOf(const Signal& signal, const Meter& meter,
                               double seconds) const override;
  [[nodiscard]] std::int64_t countOf(SignalKind kind, const Meter& meter, double apart,
                                     double seconds) const override;

 private:
  /// With a gap of so many slices or more, it counts strokes.
  using Key = std::tuple<Signal, Meter, std::optional<std::int64_t>>;

  struct Curve {
    Follower follower;
    std::int64_t end = 0;
    std::deque<float> values{};
    std::int64_t count = 0;
    std::optional<std::int64_t> lastCounted{};
    std::uint64_t lastUse = 0;
  };

  [[nodiscard]] std::int64_t first() const { return end_ - std::ssize(slices_); }
  /// It holds the value of the nearest slice that the tape has.
  [[nodiscard]] float lookUp(const Key& key, std::int64_t index) const;
  void makeRoomForACurve() const;

  std::size_t room_;
  mutable std::mutex lock_;
  std::deque<HeardSlice> slices_;
  std::int64_t end_ = 0;
  mutable std::map<Key, Curve> curves_;
  mutable std::uint64_t uses_ = 0;
};

}  // namespace spindrift
