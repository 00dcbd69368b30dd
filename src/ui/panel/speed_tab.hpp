#pragma once

#include <array>

#include "ui/document/session.hpp"

namespace spindrift::ui {

/// The panel's tab of timings, and the controls that change them.
class SpeedTab {
 public:
  SpeedTab(Session& session, bool softwareDriver)
      : session_(session), softwareDriver_(softwareDriver) {}

  /// Takes the time between two pictures.
  void addFrame(double seconds);
  [[nodiscard]] double frameSeconds() const { return frameSeconds_; }
  void draw();

 private:
  Session& session_;
  bool softwareDriver_;
  bool onGpu_ = false;
  std::array<float, 120> frameTimes_{};
  double frameSeconds_ = 1.0 / 60;
  double ticksPerFrame_ = 1;
  PassTimes passes_{};
  double targetRate_ = 60;
};

}  // namespace spindrift::ui
