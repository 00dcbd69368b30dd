#pragma once

#include "ui/panel/speed_tab.hpp"
#include "ui/widgets/box.hpp"

namespace spindrift::ui {

/// The side panel: the menus, the layers, and every parameter.
class Panel {
 public:
  Panel(Workspace& workspace, bool softwareDriver)
      : workspace_(workspace), speed_(workspace, softwareDriver) {}

  /// `scene` is the working copy of the document's.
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
