#pragma once

#include "sim/device.hpp"

namespace spindrift {

/// Holds a backend's plates. Each is painted again only if what lies on it has changed.
class PlatePainter {
 public:
  void paint(Device& device, Size size, const PlatesPlan& plan);

  [[nodiscard]] Plates plates() const {
    return {shaded_ != nullptr ? shaded_ : back_.picture.get(), front_.picture.get()};
  }
  /// Fills in the rows that the plates cover.
  [[nodiscard]] kernel::Finish withRows(kernel::Finish finish) const;

 private:
  struct Plate {
    std::unique_ptr<Picture> picture;
    std::optional<std::vector<PastePlan>> pasted;  ///< Empty if painting was interrupted.
    int top = 0;
    int bottom = 0;

    void paint(Device& device, Size size, const std::vector<PastePlan>& images);
  };

  Plate back_;
  Plate front_;
  /// Each liquid is drawn from the last plate into one of these, in turn.
  std::array<std::unique_ptr<Picture>, 2> wet_;
  Picture* shaded_ = nullptr;
};

}  // namespace spindrift
