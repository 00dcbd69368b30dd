#include "import/framing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

namespace spindrift {

namespace {

constexpr std::size_t framingSamples = 16'384;

/// Returns a vector's two level components, and then its vertical one.
glm::dvec3 withUpLast(glm::vec3 v, UpAxis up) {
  switch (up) {
    case UpAxis::x:
    case UpAxis::minusX: return {v.y, v.z, v.x};
    case UpAxis::z:
    case UpAxis::minusZ: return v;
    default: return {v.x, v.z, v.y};
  }
}

}  // namespace

double zoomThatFrames(const Scene& scene, const Emitter& emitter) {
  if (!emitter.model.model || !hasPerspective(scene.camera)) {
    return 1;
  }
  const Model& model = emitter.model.model->model;
  const UpAxis up = emitter.up == UpAxis::automatic ? model.up : emitter.up;
  const glm::dvec3 size = withUpLast(model.size, up);
  const double scale =
      1 / std::max(std::max(size.x, size.y) / emitter.size.value.x, size.z / emitter.size.value.y);
  const double slope = std::tan(glm::radians(scene.camera.fov.value.x) / 2);
  const double sideways = std::sin(std::atan(slope * scene.size.x / scene.size.y));
  const double tilt = glm::radians(std::abs(scene.camera.tilt.value.x));
  const double usual = scene.size.y / 2 / slope;
  double distance = usual;
  for (const ModelSample& sample : samplesOf(model, framingSamples)) {
    const glm::dvec3 p = glm::abs(withUpLast(sample.position, up)) * scale;
    const double radius = std::hypot(p.x, p.y);
    const double across = p.z * std::cos(tilt) + radius * std::sin(tilt);
    const double nearer = radius * std::cos(tilt) - p.z * std::sin(tilt);
    distance = std::max({distance, across / slope + nearer, radius / sideways});
  }
  // Rounding down leaves a margin, and hides the last bits of the C library's trigonometry.
  return distance > usual ? std::max(std::floor(usual / distance * 20 - 0.5), 1.0) / 20 : 1;
}

}  // namespace spindrift
