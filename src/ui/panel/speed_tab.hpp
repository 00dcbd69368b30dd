#pragma once

#include <array>

#include "ui/core/workspace.hpp"

namespace spindrift::ui {

/// The panel's tab of timings, and the controls that change them.
class SpeedTab {
 public:
  SpeedTab(Workspace& workspace, bool softwareDriver)
      : workspace_(workspace), softwareDriver_(softwareDriver) {}

  /// Takes the time between two pictures.
  void addFrame(double seconds);
  void draw();

 private:
  void forgetStaleTimings();

  Workspace& workspace_;
  bool softwareDriver_;
  /// Running means, of one backend and one document.
  struct Timings {
    bool onGpu = false;
    std::weak_ptr<Document> document;
    int frames = 0;
    std::array<float, 120> frameTimes{};
    double ticksPerFrame = 0;
    PassTimes passes{};
  } timings_;
  double targetRate_ = 60;
};

}  // namespace spindrift::ui
