#pragma once

#include <array>

#include "ui/panel/value_widgets.hpp"

// The contents of the panel's tabs.
namespace spindrift::ui {

void layersTab(EditContext& context);
void sceneTab(const EditContext& context);
void soundTab(const EditContext& context);
void showTab(Workspace& workspace);

class SpeedTab {
 public:
  SpeedTab(Workspace& workspace, bool softwareDriver)
      : workspace_(workspace), softwareDriver_(softwareDriver) {}

  /// `seconds` is the time since the previous picture.
  void addFrame(double seconds);
  void draw();

 private:
  void forgetStaleTimings();

  Workspace& workspace_;
  bool softwareDriver_;
  /// Running means, which restart when the backend or the document changes.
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
