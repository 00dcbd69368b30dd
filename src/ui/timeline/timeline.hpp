#pragma once

#include "ui/timeline/key_canvas.hpp"

namespace spindrift::ui {

/// The bar under the stage: the transport, the ruler, and a row for each animated value.
class Timeline {
 public:
  explicit Timeline(Workspace& workspace) : workspace_(workspace) {}

  [[nodiscard]] float height(float windowHeight) const;
  /// `scene` is the document's working copy.
  void draw(const Box& box, Scene& scene);

 private:
  [[nodiscard]] float songHeight(float windowHeight) const;
  [[nodiscard]] float phasesHeight(float windowHeight) const;
  void dragEdge(const Box& box);
  void modeButtons(const Box& corner);
  void listNames(const Box& box);
  void showKeys(const Box& sheet, const TimeAxis& axis);
  [[nodiscard]] TimeSpan shownSpan();
  void zoomAndPan(const Box& area, const TimeAxis& axis, double frame);
  [[nodiscard]] Document& document() const { return workspace_.document(); }
  [[nodiscard]] Box rowIn(const Box& box, std::size_t row) const;

  Workspace& workspace_;
  KeyCanvas canvas_;
  bool& folded_ = workspace_.window.timelineFolded;
  bool& curves_ = workspace_.window.showsCurves;
  std::array<float, 2> ems_{11.8F, 17};  ///< The timeline's height with rows, and with curves.
  double fittedEnd_ = 1;
  float scrolledRows_ = 0;
  std::string revealed_;  ///< The id of the last active row that was scrolled into view.
};

}  // namespace spindrift::ui
