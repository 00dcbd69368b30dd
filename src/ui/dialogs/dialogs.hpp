#pragma once

#include "ui/core/workspace.hpp"
#include "ui/dialogs/floating_windows.hpp"
#include "ui/player/hardware.hpp"

namespace spindrift::ui {

class FilePicker;

/// Draws the dialog that is open in the workspace, if any, and the floating windows.
class Dialogs {
 public:
  Dialogs(Workspace& workspace, Hardware hardware)
      : workspace_(workspace), hardware_(std::move(hardware)) {}

  void draw();
  /// Returns whether the window that has the focus took the key, which is then no shortcut.
  bool takeKey(std::string_view shortcut) { return manual_.takeKey(shortcut); }
  /// Whether playback should stop, to leave the CPU to the dialog's background work.
  [[nodiscard]] bool holdsStage() const;

 private:
  /// Describes a dialog's window. `body` owns the dialog's state for as long as it is open.
  struct Layout {
    const char* title;
    glm::vec2 ems;  ///< A height of 0 fits the contents.
    std::function<void()> body;
  };

  Layout layoutOf(const Question& question);
  Layout layoutOf(const FileRequest& request);
  Layout layoutOf(Form form);
  void pickInWindow(FilePicker& picker, const FileRequest& request);
  Layout starters();
  Layout gallery();
  Layout exportForm();
  void askWhereToExport(const ExportChoices& choices);
  void showExportProgress();
  /// Closes the dialog and then runs `action`, once the views have been drawn.
  void answer(const std::function<void()>& action = {});

  Workspace& workspace_;
  Hardware hardware_;
  std::shared_ptr<const Dialog> shown_;
  Layout layout_{};
  ComparisonWindow comparison_;
  ManualWindow manual_;
};

}  // namespace spindrift::ui
