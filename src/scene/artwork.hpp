#pragma once

#include <functional>

#include "scene/scene.hpp"

// The images and texts of emitters, obstacles and overlays.
namespace spindrift {

/// Each of these leaves out the members that have no effect, so equal pictures compare as equal.
Artwork artworkOf(const Emitter& emitter);
Artwork artworkOf(const Obstacle& obstacle);
Artwork artworkOf(const Overlay& overlay);

/// The artwork in a size that shows all its detail. An empty one gives a transparent pixel.
Image drawArtwork(const Artwork& artwork);
Image drawArtwork(const Artwork& artwork, Size size);

/// The largest extent with the shape of `picture` that fits in `room`.
glm::dvec2 fittedInto(glm::dvec2 room, Size picture);

/// A text of a scene. It points into the scene.
struct Lettering {
  std::string owner;  ///< For messages, as in "layer 'title'".
  const std::string& text;
  TypeStyle& type;
  bool used;  ///< False if its owner shows an image or a shape instead.
  bool muted;
};

std::vector<Lettering> letteringsOf(Scene& scene);

}  // namespace spindrift
