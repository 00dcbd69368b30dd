#pragma once

#include "ui/panel/tabs.hpp"
#include "ui/player/next_preview.hpp"

namespace spindrift::ui {

/// The tabs to the right of the stage.
class Panel {
 public:
  Panel(Workspace& workspace, const NextPreview& preview, bool softwareDriver)
      : workspace_(workspace), preview_(preview), speed_(workspace, softwareDriver) {}

  /// `scene` is the document's working copy.
  void draw(const Box& box, Scene& scene);

  SpeedTab& speed() { return speed_; }

 private:
  void followPlayhead();
  void tabButtons();
  void drawTab(const EditContext& context);

  Workspace& workspace_;
  const NextPreview& preview_;
  SpeedTab speed_;
  KeyCursor cursor_;
  Stopwatch sinceCursorMoved_;
};

}  // namespace spindrift::ui
