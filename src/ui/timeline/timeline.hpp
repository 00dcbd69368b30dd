#pragma once

#include "ui/timeline/cue_strip.hpp"
#include "ui/timeline/key_canvas.hpp"
#include "ui/timeline/layer_bars.hpp"

namespace spindrift::ui {

/// The strip under the stage: the transport, the ruler, and rows of layers and animated values.
class Timeline {
 public:
  explicit Timeline(Workspace& workspace) : workspace_(workspace) {}

  [[nodiscard]] float height(float windowHeight) const;
  /// `scene` is the document's working copy, which no other view has changed in this frame.
  void draw(const Box& box, Scene& scene);

 private:
  /// The bar of a layer or an overlay, or else one of its channels or of the scene's.
  struct Row {
    KeyOwner item;
    const Channel* channel = nullptr;
  };

  [[nodiscard]] float songHeight(float windowHeight) const;
  void resizeByEdge(const Box& box);
  void modeButtons(const Box& corner);
  [[nodiscard]] std::vector<Row> listRows() const;
  void scrollRows(const Box& box, std::span<const Row> rows);
  void listNames(const Box& box, std::span<const Row> rows);
  void showRows(const Box& sheet, const TimeAxis& axis, std::span<const Row> rows);
  [[nodiscard]] TimeSpan shownSpan();
  void zoomAndPan(const Box& area, const TimeAxis& axis, double frame);
  [[nodiscard]] Document& document() const { return workspace_.document(); }
  [[nodiscard]] Box rowIn(const Box& box, std::size_t row) const;

  Workspace& workspace_;
  KeyCanvas canvas_;
  LayerBars bars_;
  CueStrip cues_;
  bool& curves_ = workspace_.window.showsCurves;
  double fittedEnd_ = 1;
  float scrolledRows_ = 0;
  /// The last active channel and the last selected layer or overlay, each of which was scrolled
  /// into view.
  std::string revealedChannel_;
  std::pair<std::string, KeyOwner> revealedItem_;
};

}  // namespace spindrift::ui
