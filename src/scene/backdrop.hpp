#pragma once

#include "scene/scene.hpp"

namespace spindrift {

/// The size at which an image or a video is shown. The asset must not be empty.
inline Size sizeOf(const Asset& asset) {
  return asset.video ? asset.video->size : asset.image->size;
}

/// Gives the scene this backdrop, crops the stage about its centre to the backdrop's shape, and
/// gives it a video's length. Images, texts and places move in to stay in sight. An emitter that
/// showed the old backdrop shows the new one.
void setBackdrop(Scene& scene, const Asset& file);

/// After a change of the backdrop's keys, a scene that lasted as long as its video still does.
void keepFootageLength(const Backdrop& before, Scene& scene);

/// The stage and the duration of a scene file that has this backdrop, and does not state them.
glm::dvec2 defaultStageFor(const Backdrop& backdrop);
double defaultDurationFor(const Backdrop& backdrop);
/// The poster time, but no later than the middle of a scene that has a video backdrop.
double posterWithin(const Scene& scene);

/// Why the backdrop cannot be shown, or an empty text if it can.
std::string backdropError(const Scene& scene);
/// Says so if a video backdrop ends before the scene's time `seconds`, and is otherwise empty.
std::string shortFootageNotice(const Scene& scene, double seconds);

}  // namespace spindrift
