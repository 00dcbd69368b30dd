#include "scene/artwork.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {

namespace {

constexpr int letteringSide = 1600;
constexpr int longestLettering = 8192;

Artwork usedPartOf(const Artwork& artwork, bool isText) {
  return isText ? Artwork{.text = artwork.text, .type = artwork.type}
                : Artwork{artwork.image, artwork.keyOut, ""};
}

}  // namespace

Artwork artworkOf(const Emitter& emitter) {
  return usedPartOf({emitter.image, emitter.keyOut, emitter.text, emitter.type},
                    emitter.shape == kernel::emitText);
}

Artwork artworkOf(const Obstacle& obstacle) {
  return usedPartOf(obstacle.artwork, obstacle.kind == kernel::hitText);
}

Artwork artworkOf(const Overlay& overlay) {
  return usedPartOf(overlay.artwork, !overlay.artwork.image.image);
}

Image drawArtwork(const Artwork& artwork) {
  return artwork.image.image ? keyedOut(*artwork.image.image, artwork.keyOut)
                             : drawLettering(artwork.text, letteringSide, artwork.type);
}

Image drawArtwork(const Artwork& artwork, Size size) {
  const Image* image = artwork.image.image.get();
  if (image == nullptr) {
    const int side = std::clamp(std::max(size.width, size.height), letteringSide, longestLettering);
    return resampled(drawLettering(artwork.text, side, artwork.type), size);
  }
  // An SVG is colour-keyed after it is rasterised at this size, and a bitmap before resampling.
  return image->svg ? keyedOut(resampled(*image, size), artwork.keyOut)
                    : resampled(keyedOut(*image, artwork.keyOut), size);
}

glm::dvec2 fittedInto(glm::dvec2 room, Size picture) {
  const glm::dvec2 pixels(picture.width, picture.height);
  const glm::dvec2 fit = room / pixels;
  return pixels * std::min(fit.x, fit.y);
}

std::vector<Lettering> letteringsOf(Scene& scene) {
  std::vector<Lettering> all;
  for (Layer& layer : scene.layers) {
    all.push_back({fmt::format("layer '{}'", layer.name), layer.emitter.text, layer.emitter.type,
                   layer.emitter.shape == kernel::emitText, layer.muted});
    for (Obstacle& obstacle : layer.obstacles) {
      all.push_back({fmt::format("layer '{}', obstacle '{}'", layer.name, obstacle.name),
                     obstacle.artwork.text, obstacle.artwork.type, obstacle.kind == kernel::hitText,
                     layer.muted || obstacle.muted});
    }
  }
  for (Overlay& overlay : scene.overlays) {
    all.push_back({fmt::format("overlay '{}'", overlay.name), overlay.artwork.text,
                   overlay.artwork.type, !overlay.artwork.image.image, overlay.muted});
  }
  return all;
}

}  // namespace spindrift
