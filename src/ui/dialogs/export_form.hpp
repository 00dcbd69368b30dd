#pragma once

#include "ui/dialogs/export_choices.hpp"
#include "ui/shell/texture.hpp"
#include "ui/widgets/frame_sizes.hpp"

namespace spindrift::ui {

/// The controls for an export's choices, beside a preview.
class ExportForm {
 public:
  explicit ExportForm(ExportChoices choices) : choices_(std::move(choices)) {}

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
  void showPreview();

  ExportChoices choices_;
  std::optional<glm::dvec2> lockedShape_;
  std::optional<Sketch> sketch_;
  std::optional<SketchJob> job_;
  Texture preview_;
};

}  // namespace spindrift::ui
