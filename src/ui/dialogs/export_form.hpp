#pragma once

#include "ui/core/export_choices.hpp"
#include "ui/core/task.hpp"
#include "ui/player/texture.hpp"
#include "ui/widgets/boxes.hpp"

namespace spindrift::ui {

/// The contents of the Export dialog: its settings, and a preview beside them.
class ExportForm {
 public:
  ExportForm(ExportChoices choices, TaskRunner& runner)
      : choices_(std::move(choices)), runner_(runner) {}

  void draw();
  [[nodiscard]] const ExportChoices& choices() const { return choices_; }

 private:
  void editPicture();
  void editSize(Size& size);
  void editTime();
  void editPrint();
  void editResolution();
  [[nodiscard]] std::vector<FrameSize> papers() const;
  void pickSize(std::span<const FrameSize> sizes);
  void updatePreview(Size room);
  [[nodiscard]] std::string previewCaption(std::size_t cell) const;
  void showPreview();
  [[nodiscard]] ExportRequest& request() const { return choices_.ofFormat().request; }

  ExportChoices choices_;
  std::optional<glm::dvec2> lockedShape_;
  TaskRunner& runner_;
  std::optional<Preview> previewed_;
  Task previewing_;
  std::vector<Texture> preview_;  ///< One picture, or the cells of a sheet.
  Stopwatch playing_;
};

}  // namespace spindrift::ui
