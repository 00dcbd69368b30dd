#pragma once

#include "ui/document/session.hpp"
#include "ui/shell/commands.hpp"
#include "ui/timeline/key_canvas.hpp"

namespace spindrift::ui {

/// The bar under the stage: the transport, the ruler, and a row for each animated value.
class Timeline {
 public:
  explicit Timeline(Session& session) : session_(session) {}

  /// In a window of this height.
  [[nodiscard]] float height(float window) const;
  /// `scene` is the draft of the session's.
  void draw(const Box& box, Scene& scene, double frameSeconds, Asked& asked);
  /// Carries out an action that concerns keys or the timeline's view.
  void perform(Action action);

 private:
  [[nodiscard]] float songHeight(float window) const;
  [[nodiscard]] float phasesHeight(float window) const;
  void open(Scene& scene);
  void dragEdge(const Box& box);
  void modeButtons(const Box& corner);
  void listNames(const Box& box);
  void showKeys(const Box& sheet, const TimeAxis& axis);
  [[nodiscard]] TimeSpan shownSpan(const Scene& scene);
  void zoomAndPan(const Box& area, const TimeAxis& axis, double frame);
  [[nodiscard]] Box rowIn(const Box& box, std::size_t row) const;

  Session& session_;
  std::uint64_t opening_ = 0;
  KeyEditor keys_;
  KeyCanvas canvas_;
  bool folded_ = false;
  bool curves_ = false;
  std::array<float, 2> ems_{11.8F, 17};  ///< Its height with rows, and with curves.
  std::optional<TimeSpan> zoomed_;
  double fittedEnd_ = 1;
  float scrolledRows_ = 0;
  std::string revealed_;  ///< The active row, once it has been scrolled to.
};

}  // namespace spindrift::ui
