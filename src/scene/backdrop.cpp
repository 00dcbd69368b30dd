#include "scene/backdrop.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "scene/artwork.hpp"
#include "scene/keyframes.hpp"
#include "scene/parameters.hpp"

namespace spindrift {

namespace {

/// The largest rectangle of whole pixels that has this shape, and fits in `room`.
glm::dvec2 largestWithin(glm::dvec2 room, Size shape) {
  return glm::max(glm::round(fittedInto(room, shape)), 1.0);
}

bool coversStage(const Emitter& emitter, const Scene& scene) {
  return emitter.size == Track(scene.size.x, scene.size.y);
}

/// Calls visit(at, size) for each image and text.
void forEachPicture(Scene& scene, const std::function<void(Place&, Track&)>& visit) {
  for (Overlay& overlay : scene.overlays) {
    visit(overlay.at, overlay.size);
  }
  for (Layer& layer : scene.layers) {
    if (emitsPicture(layer.emitter) && !coversStage(layer.emitter, scene)) {
      visit(layer.emitter.at, layer.emitter.size);
    }
    for (Obstacle& obstacle : layer.obstacles) {
      if (isPicture(obstacle)) {
        visit(obstacle.at, obstacle.size);
      }
    }
  }
}

/// The stage's centre, measured as a place's offset is.
glm::dvec2 centerFor(const Place& place, const Scene& scene) {
  return place.anchor == Anchor::stage ? scene.size / 2.0 : glm::dvec2();
}

/// Scales the places and areas of all images and texts about the stage's centre, by one factor for
/// each axis, so that they would fit a stage of this size.
void fitPictures(Scene& scene, glm::dvec2 size) {
  constexpr double share = 0.9;
  glm::dvec2 reach{};
  forEachPicture(scene, [&](const Place& at, const Track& extent) {
    const glm::dvec2 own = 2.0 * glm::abs(glm::dvec2(at.offset.value) - centerFor(at, scene)) +
                           glm::dvec2(extent.value);
    reach = glm::max(reach, glm::mix(glm::dvec2(), own, glm::lessThanEqual(own, scene.size)));
  });
  glm::dvec2 factor(1);
  for (const int axis : {0, 1}) {
    factor[axis] = reach[axis] > size[axis] ? share * size[axis] / reach[axis] : 1;
  }
  if (factor != glm::dvec2(1)) {
    forEachPicture(scene, [&](Place& at, Track& extent) {
      scaleValues(at.offset, factor, centerFor(at, scene));
      scaleValues(extent, factor, {});
    });
  }
}

/// A place that a stage of this size would leave out moves in, in proportion.
void keepOnStage(Place& place, const Scene& scene, glm::dvec2 size) {
  const glm::dvec2 reach = 2.0 * glm::abs(glm::dvec2(place.offset.value) - centerFor(place, scene));
  const glm::bvec2 cut = glm::greaterThan(reach, size) && glm::lessThanEqual(reach, scene.size);
  if (glm::any(cut) && (place.anchor == Anchor::stage || place.anchor == Anchor::center)) {
    scaleValues(place.offset, glm::mix(glm::dvec2(1), size / scene.size, cut),
                centerFor(place, scene));
  }
}

/// Whatever is measured from the stage's corner keeps its distance from the centre.
void resizeStage(Scene& scene, glm::dvec2 size) {
  fitPictures(scene, size);
  const glm::dvec2 shift = (size - scene.size) / 2.0;
  forEachProperty(scene, [&](const Property& property) {
    if (Place* const* place = std::get_if<Place*>(&property.member)) {
      keepOnStage(**place, scene, size);
      (*place)->post += (*place)->leash > 0 ? shift : glm::dvec2();
      if ((*place)->anchor == Anchor::stage) {
        shiftValues((*place)->offset, property.spec, Value(shift, 0, 0));
      }
    }
  });
  for (Layer& layer : scene.layers) {
    if (coversStage(layer.emitter, scene)) {
      layer.emitter.size = {size.x, size.y};
    }
    if (layer.death.floor != Death().floor) {
      shiftValues(layer.death.floor, {"", "", -maxDistance, Death::noFloor}, {shift.y, 0, 0, 0});
    }
  }
  scene.size = size;
}

/// Cropping a stage that has the shape of its last backdrop would shrink it with each new one.
glm::dvec2 uncroppedStageOf(const Scene& scene) {
  const Asset& last = scene.backdrop.file;
  const glm::dvec2 usual = Scene().size;
  const glm::dvec2 square(std::max(scene.size.x, scene.size.y));
  const auto isCutFrom = [&](glm::dvec2 room) {
    return last.image && glm::distance(scene.size, largestWithin(room, sizeOf(last))) < 2;
  };
  return isCutFrom(usual) ? usual : isCutFrom(square) ? square : scene.size;
}

}  // namespace

void setBackdrop(Scene& scene, const Asset& file) {
  refuseModel(file);
  if (file == scene.backdrop.file) {
    scene.backdrop.file = file;
    return;
  }
  const glm::dvec2 room = uncroppedStageOf(scene);
  for (Layer& layer : scene.layers) {
    if (layer.emitter.image.image && layer.emitter.image == scene.backdrop.file) {
      layer.emitter.image = file;
    }
  }
  scene.backdrop.file = file;
  scene.backdrop.start = 0;
  if (const glm::dvec2 size = largestWithin(room, sizeOf(file)); size != scene.size) {
    resizeStage(scene, size);
  }
  if (file.video) {
    scene.loop = 0;
    scene.duration = defaultDurationFor(scene.backdrop);
    scene.poster = posterWithin(scene);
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

double posterWithin(const Scene& scene) {
  return scene.backdrop.file.video ? std::min(scene.poster, std::round(scene.duration * 5) / 10)
                                   : scene.poster;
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
