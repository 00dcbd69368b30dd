#include "import/framing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "sim/model_sites.hpp"

namespace spindrift {

double zoomThatFrames(const Scene& scene, const Emitter& emitter) {
  if (!emitter.model.model || !hasPerspective(scene.camera)) {
    return 1;
  }
  const Model& model = emitter.model.model->model;
  const UpAxis up = emitter.up == UpAxis::automatic ? model.up : emitter.up;
  const glm::dvec3 size = glm::abs(upright(model.size, up));
  const double scale =
      1 / std::max(std::max(size.x, size.z) / emitter.size.value.x, size.y / emitter.size.value.y);
  const double slope = std::tan(glm::radians(scene.camera.fov.value.x) / 2);
  const double sideways = std::sin(std::atan(slope * scene.size.x / scene.size.y));
  const double tilt = glm::radians(std::abs(scene.camera.tilt.value.x));
  const double usual = scene.size.y / 2 / slope;
  double distance = usual;
  for (const ModelSample& sample : samplesOf(model, 16'384)) {
    const glm::dvec3 p = glm::dvec3(glm::abs(upright(sample.position, up))) * scale;
    const double radius = std::hypot(p.x, p.z);
    const double across = p.y * std::cos(tilt) + radius * std::sin(tilt);
    const double nearer = radius * std::cos(tilt) - p.y * std::sin(tilt);
    distance = std::max({distance, across / slope + nearer, radius / sideways});
  }
  // Rounding down leaves a margin, and hides the last bits of the C library's trigonometry.
  return distance > usual ? std::max(std::floor(usual / distance * 20 - 0.5), 1.0) / 20 : 1;
}

}  // namespace spindrift
