#include "scene/backdrop.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <utility>

#include "scene/keyframes.hpp"
#include "scene/parameters.hpp"

namespace spindrift {

namespace {

/// The largest rectangle of whole pixels that has this shape, and fits in `room`.
glm::dvec2 largestWithin(glm::dvec2 room, Size shape) {
  const glm::dvec2 sides(shape.width, shape.height);
  return glm::max(glm::round(sides * std::min(room.x / sides.x, room.y / sides.y)), 1.0);
}

/// Whatever is measured from the stage's corner keeps its distance from the centre.
void resizeStage(Scene& scene, glm::dvec2 size) {
  const glm::dvec2 shift = (size - std::exchange(scene.size, size)) / 2.0;
  forEachProperty(scene, [&](const Property& property) {
    if (Place* const* place = std::get_if<Place*>(&property.member)) {
      (*place)->post += (*place)->leash > 0 ? shift : glm::dvec2();
      if ((*place)->anchor == Anchor::stage) {
        shiftValues((*place)->offset, property.spec, Value(shift, 0, 0));
      }
    }
  });
  for (Layer& layer : scene.layers) {
    if (layer.death.floor != Death().floor) {
      shiftValues(layer.death.floor, {"", "", -maxDistance, Death::noFloor}, {shift.y, 0, 0, 0});
    }
  }
}

}  // namespace

void setBackdrop(Scene& scene, const Asset& file) {
  // Cropping a stage that was cropped for another backdrop would shrink it each time.
  const glm::dvec2 usual = Scene().size;
  const bool wasCropped =
      scene.backdrop.file.image && scene.size == largestWithin(usual, sizeOf(scene.backdrop.file));
  for (Layer& layer : scene.layers) {
    if (layer.emitter.image.image && layer.emitter.image == scene.backdrop.file) {
      layer.emitter.image = file;
    }
  }
  scene.backdrop.file = file;
  scene.backdrop.start = 0;
  if (const glm::dvec2 size = largestWithin(wasCropped ? usual : scene.size, sizeOf(file));
      size != scene.size) {
    resizeStage(scene, size);
  }
  if (file.video) {
    scene.loop = 0;
    scene.duration = defaultDurationFor(scene.backdrop);
    scene.poster = std::min(scene.poster, std::round(scene.duration * 5) / 10);
  }
}

void keepFootageLength(const Backdrop& before, Scene& scene) {
  if (scene.backdrop.file.video && scene.duration == defaultDurationFor(before)) {
    scene.duration = defaultDurationFor(scene.backdrop);
  }
}

glm::dvec2 defaultStageFor(const Backdrop& backdrop) {
  const glm::dvec2 usual = Scene().size;
  const Asset& file = backdrop.file;
  return file.image && sizeOf(file).area() > 0 ? largestWithin({usual.x, usual.x}, sizeOf(file))
                                               : usual;
}

double defaultDurationFor(const Backdrop& backdrop) {
  const auto& video = backdrop.file.video;
  return video ? std::max(std::round((video->seconds - backdrop.start) * 1e3) / 1e3, 0.001)
               : Scene().duration;
}

std::string backdropError(const Scene& scene) {
  const auto& video = scene.backdrop.file.video;
  return video && scene.backdrop.start >= video->seconds
             ? fmt::format("backdrop.start is {:g} s, but the video is {:.4g} s long",
                           scene.backdrop.start, video->seconds)
             : "";
}

std::string shortFootageNotice(const Scene& scene, double seconds) {
  const Asset& file = scene.backdrop.file;
  const double length = defaultDurationFor(scene.backdrop);
  return file.video && seconds > length + 1 / file.video->rate
             ? fmt::format("{} ends after {:.4g} s, and its last frame stays from then on",
                           file.path.filename().string(), length)
             : "";
}

}  // namespace spindrift
