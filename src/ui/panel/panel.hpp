#pragma once

#include "ui/panel/tabs.hpp"

namespace spindrift::ui {

/// The side panel: the menu bar, the particle count and the tabs.
class Panel {
 public:
  Panel(Workspace& workspace, bool softwareDriver)
      : workspace_(workspace), speed_(workspace, softwareDriver) {}

  /// `scene` is the document's working copy.
  void draw(const Box& box, Scene& scene);

  SpeedTab& speed() { return speed_; }

 private:
  void followPlayhead();
  void title();
  void countSlider();
  void tabs(Scene& scene);

  Workspace& workspace_;
  SpeedTab speed_;
  std::weak_ptr<Document> shown_;
  KeyCursor cursor_;
  Stopwatch sinceCursorMoved_;
};

}  // namespace spindrift::ui
