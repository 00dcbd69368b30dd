// Plans the perspective camera's lens.

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/numbers.hpp"
#include "sim/plan.hpp"

namespace spindrift {

void planLens(LayerPlan& plan, const Scene& scene, const Layer& layer, const Projection& whole,
              Moment moment) {
  // The share of the stage's height that limits the radius of a blur.
  constexpr double widestBlurShare = 0.2;
  const Camera& camera = scene.camera;
  // Until the camera turns or blurs, the plane z = 0 needs only the affine map.
  plan.key.drawing.perspective =
      is3d(layer) || hasAperture(camera) ||
      (hasPerspective(camera) && (camera.orbit != Track() || camera.tilt != Track()));
  const double sharp = 1 + numberAt(camera.focus, moment) * whole.inverseDistance;
  const double aperture =
      hasAperture(camera) ? std::max(numberAt(camera.aperture, moment), 0.0) : 0;
  plan.drawing.raster.lens = {
      .forward = narrow(glm::dvec4(whole.forward, -glm::dot(whole.forward, whole.target))),
      .away = narrow(whole.away),
      .center = narrow(whole.center),
      .inverseDistance = narrow(whole.inverseDistance),
      .sharpMagnification = narrow(1 / std::max(sharp, 1.0 / kernel::mostMagnification)),
      .blur = narrow(aperture / 2 * whole.scale),
      .mostBlur = narrow(std::min(widestBlurShare * scene.size.y * whole.fitScale,
                                  aperture / 2 * whole.scale * kernel::mostMagnification))};
}

}  // namespace spindrift
