#pragma once

#include "scene/scene.hpp"

namespace spindrift::ui {

/// Records which of a show's overlays were there when. One that is edited ends, and goes on as
/// another.
class OverlayRecorder {
 public:
  /// Takes the overlays that the show has at `seconds` of the recording and `showSeconds` of its
  /// own.
  void follow(const std::vector<Overlay>& overlays, double seconds, double showSeconds);
  /// In the time of the recording. If they are too many for a show, the briefest are left out.
  [[nodiscard]] std::vector<Overlay> recorded() const;

 private:
  struct Current {
    Overlay inShow;
    std::optional<Overlay> inRecording;  ///< Nothing if its time was over when it came.
  };

  std::vector<Current> current_;
  std::vector<Overlay> ended_;
};

}  // namespace spindrift::ui
