#include "sim/view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "scene/backdrop.hpp"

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
  right = directionOf(numberAt(camera.roll, moment)) * scale;
  down = glm::dvec2(-right.y, right.x) * directionOf(numberAt(camera.tilt, moment)).x;
  origin = (picture - right * stage.x - down * stage.y) / 2.0 + glm::dvec2(frame.corner);
}

glm::dvec2 Projection::toStage(glm::dvec2 pixel) const {
  const glm::dvec2 offset = pixel - origin;
  return glm::dvec2(offset.x * down.y - offset.y * down.x,
                    offset.y * right.x - offset.x * right.y) /
         (right.x * down.y - right.y * down.x);
}

}  // namespace spindrift
