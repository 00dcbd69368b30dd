#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/hardware.hpp"

namespace spindrift::ui {

/// Draws the dialog that the workspace has up, if any.
class Dialogs {
 public:
  Dialogs(Workspace& workspace, Hardware hardware)
      : workspace_(workspace), hardware_(std::move(hardware)) {}

  void draw();
  /// Whether the picture should stand still, to leave the processor to the dialog.
  [[nodiscard]] bool holdsStage() const;

 private:
  /// A dialog's window. Its body owns all that the dialog needs while it is up.
  struct Layout {
    const char* title;
    glm::vec2 ems;  ///< A height of 0 fits the contents.
    std::function<void()> body;
  };

  Layout layoutOf(const Question& question);
  Layout layoutOf(const FileRequest& request);
  Layout layoutOf(Form form);
  Layout starters();
  Layout gallery();
  Layout exportForm();
  void askWhereToExport(const ExportChoices& choices);
  void showExportProgress();
  /// Closes the dialog and then runs `action`, once the frame has been drawn.
  void answer(const std::function<void()>& action = {});

  Workspace& workspace_;
  Hardware hardware_;
  std::shared_ptr<const Dialog> shown_;
  Layout layout_{};
};

}  // namespace spindrift::ui
