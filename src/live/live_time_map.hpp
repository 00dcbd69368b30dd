#pragma once

#include "live/audio_capture.hpp"
#include "live/controller_state.hpp"

namespace spindrift {

/// Maps a scene's time to the clocks of the live inputs. It records the mapping at each tick, so a
/// replay of the last few minutes sees the same signals.
class LiveTimeMap final : public Signals {
 public:
  /// The capture may be null.
  LiveTimeMap(std::shared_ptr<const AudioCapture> capture,
              std::shared_ptr<const ControllerState> controllers);

  /// Maps this scene time to the present, and forgets the mapping of any later scene time.
  void latch(double seconds);
  /// The time in the capture's history that a scene time maps to.
  [[nodiscard]] double captureTimeAt(double seconds) const { return timesAt(seconds).capture; }

  [[nodiscard]] double valueOf(const Signal& signal, const Meter& meter,
                               double seconds) const override;
  [[nodiscard]] std::int64_t countOf(SignalKind kind, const Meter& meter, double apart,
                                     double seconds) const override;
  [[nodiscard]] std::uint64_t revisionAt(double seconds) const override;

 private:
  struct Times {
    double scene;
    double capture;
    double controllers;
  };

  [[nodiscard]] Times timesAt(double seconds) const;

  std::shared_ptr<const AudioCapture> capture_;
  std::shared_ptr<const ControllerState> controllers_;
  mutable std::mutex lock_;
  std::deque<Times> latched_;
};

}  // namespace spindrift
