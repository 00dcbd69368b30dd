#include "sim/view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "scene/backdrop.hpp"
#include "scene/parameters.hpp"

namespace spindrift {

View croppedToFrame(View view) {
  const PixelRect frame = frameOf(view);
  const glm::ivec2 corner = glm::max(frame.corner, 0);
  const glm::ivec2 size =
      glm::max(glm::min(frame.end(), PixelRect{{}, view.size}.end()) - corner, 1);
  view.size = {size.x, size.y};
  view.frame = {frame.corner - corner, frame.size};
  if (view.frame == PixelRect{{}, view.size}) {
    view.frame.reset();
  }
  return view;
}

Size stageSizeOf(const Scene& scene) {
  return {static_cast<int>(std::lround(scene.size.x)), static_cast<int>(std::lround(scene.size.y))};
}

Size outputSizeOf(const Scene& scene) {
  const Asset& file = scene.backdrop.file;
  // An SVG has no pixels of its own.
  if (!file.image || file.image->svg) {
    return stageSizeOf(scene);
  }
  const Size size = sizeOf(file);
  const bool sameShape =
      std::abs(size.width * scene.size.y / (size.height * scene.size.x) - 1) < 0.01;
  return sameShape ? shrunkToFit(size, maxOutputSide) : stageSizeOf(scene);
}

glm::dvec2 directionOf(double degrees) {
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const auto tidy = [](double x) { return std::abs(x) < 1e-12 ? 0 : x; };
  return {tidy(std::cos(radians)), tidy(std::sin(radians))};
}

Projection::Projection(const Scene& scene, const View& view, Moment moment)
    : Projection(scene.size, scene.camera, view, moment) {}

Projection::Projection(glm::dvec2 stage, const Camera& camera, const View& view, Moment moment) {
  const PixelRect frame = frameOf(view);
  const glm::dvec2 picture(frame.size.width, frame.size.height);
  const glm::dvec2 ratio = picture / stage;
  fitScale = view.fit == Fit::contain ? std::min(ratio.x, ratio.y) : std::max(ratio.x, ratio.y);
  scale = fitScale * numberAt(camera.zoom, moment);
  const glm::dvec2 across = directionOf(numberAt(camera.roll, moment)) * scale;
  const glm::dvec2 below(-across.y, across.x);
  const glm::dvec2 tilt = directionOf(numberAt(camera.tilt, moment));
  const glm::dvec2 orbit = directionOf(hasPerspective(camera) ? numberAt(camera.orbit, moment) : 0);
  right = across * orbit.x - below * (orbit.y * tilt.y);
  down = below * tilt.x;
  away = across * orbit.y + below * (orbit.x * tilt.y);
  origin = (picture - right * stage.x - down * stage.y) / 2.0 + glm::dvec2(frame.corner);
  target = {stage / 2.0, 0};
  center = picture / 2.0 + glm::dvec2(frame.corner);
  forward = {-orbit.y * tilt.x, -tilt.y, orbit.x * tilt.x};
  if (hasPerspective(camera)) {
    const glm::dvec2 edge = directionOf(numberAt(camera.fov, moment) / 2);
    inverseDistance = numberAt(camera.zoom, moment) * edge.y / edge.x / target.y;
  }
}

double Projection::depthOf(glm::dvec3 point) const { return glm::dot(forward, point - target); }

bool Projection::shows(glm::dvec3 point) const {
  return (1 + depthOf(point) * inverseDistance) * kernel::mostMagnification > 1;
}

glm::dvec2 Projection::toPicture(glm::dvec3 point) const {
  const glm::dvec2 affine = origin + right * point.x + down * point.y + away * point.z;
  const double distance =
      std::max(1 + depthOf(point) * inverseDistance, 1.0 / kernel::mostMagnification);
  return inverseDistance == 0 ? affine : center + (affine - center) / distance;
}

glm::dvec2 Projection::toStage(glm::dvec2 pixel) const {
  if (const glm::dvec4 slope = horizon(); foreshortens(slope)) {
    const double magnification = 1 - glm::dot(pixel - center, glm::dvec2(slope.z, slope.w));
    pixel = center + (pixel - center) / std::max(magnification, 0.05);
  }
  const glm::dvec2 offset = pixel - origin;
  const double determinant = right.x * down.y - right.y * down.x;
  if (std::abs(determinant) < 1e-12) {
    return target;
  }
  return glm::clamp(
      glm::dvec2(offset.x * down.y - offset.y * down.x, offset.y * right.x - offset.x * right.y) /
          determinant,
      -10 * maxDistance, 10 * maxDistance);
}

glm::dvec3 Projection::toStage(glm::dvec2 pixel, double depth) const {
  // The affine map's two rows are at right angles to each other and to `forward`.
  const glm::dvec2 offset = (pixel - center) * (1 + depth * inverseDistance) / (scale * scale);
  return target + forward * depth +
         glm::dvec3(glm::dot(offset, right), glm::dot(offset, down), glm::dot(offset, away));
}

Projection Projection::withoutPerspective() const {
  Projection affine = *this;
  affine.inverseDistance = 0;
  return affine;
}

glm::dvec4 Projection::horizon() const {
  const double determinant = right.x * down.y - right.y * down.x;
  const glm::dvec2 slope(forward.x * down.y - forward.y * right.y,
                         forward.y * right.x - forward.x * down.x);
  return {center - 0.5,
          std::abs(determinant) < 1e-12 ? glm::dvec2() : slope * (inverseDistance / determinant)};
}

}  // namespace spindrift
