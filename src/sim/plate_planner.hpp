#pragma once

#include "sim/backdrop_source.hpp"
#include "sim/plan.hpp"

namespace spindrift {

/// Resets the keys of the backdrop, the overlays and the surfaces that have no effect on any
/// particle.
Scene withoutPlateLooks(Scene scene);

/// Plans a scene's backdrop and overlays, and keeps their images at the sizes that they show at.
class PlatePlanner {
 public:
  /// An estimate of the memory of the plates, and of what is pasted onto them.
  static std::uint64_t mostBytesFor(const Scene& scene, const View& view);

  /// Uses what `lender` has made and will make, and the other way round.
  void shareWith(const PlatePlanner& lender);

  /// Leaves the surfaces empty. `elapsed` is the scene's time, which a loop has not wrapped.
  PlatesPlan plan(const Scene& scene, const View& view, const Instant& instant, FrameClock clock,
                  double elapsed);
  /// Waits up to `patience` seconds for the frame of a video backdrop, and returns whether plan()
  /// would have it at once.
  bool awaitBackdrop(const Scene& scene, const View& view, double seconds, FrameClock clock,
                     double patience);

 private:
  /// An artwork's pixels at one size.
  struct Raster {
    Artwork artwork;
    Size shape;
    Size size{};
    std::shared_ptr<const Texels> texels{};
  };
  using Rasters = std::vector<Raster>;

  std::optional<PastePlan> planBackdrop(const Scene& scene, const View& view, Moment moment,
                                        FrameClock clock, Rasters& used);
  std::optional<PastePlan> planOverlay(const Scene& scene, const Overlay& overlay, const View& view,
                                       const Instant& instant, Rasters& used) const;
  void addOverlays(PlatesPlan& plan, const Scene& scene, const View& view, const Instant& instant,
                   Rasters& used) const;
  [[nodiscard]] Size shapeOf(const Artwork& artwork) const;
  std::shared_ptr<const Texels> texelsOf(const Artwork& artwork, Size shape, Size size,
                                         Rasters& used) const;

  std::shared_ptr<Rasters> rasters_ = std::make_shared<Rasters>();  ///< Those of the last plan.
  BackdropSource video_;
};

}  // namespace spindrift
