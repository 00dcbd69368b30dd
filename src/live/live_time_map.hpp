#pragma once

#include "live/audio_capture.hpp"
#include "live/controller_state.hpp"

namespace spindrift {

/// What is heard and played, by the time of one scene. It remembers what each tick was given, so a
/// replay of the last minutes finds the same.
class LiveTimeMap final : public Signals {
 public:
  /// The capture may be null.
  LiveTimeMap(std::shared_ptr<const AudioCapture> capture,
              std::shared_ptr<const ControllerState> controllers);

  /// Gives the present to this time of the scene's, and forgets any later.
  void latch(double seconds);
  /// The time on the capture's history that this one of the scene's was given.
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
