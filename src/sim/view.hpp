#pragma once

#include "base/size.hpp"
#include "scene/animation.hpp"
#include "scene/scene.hpp"

namespace spindrift {

constexpr int maxOutputSide = 8192;
constexpr int maxSupersample = 8;

struct PixelRect {
  glm::ivec2 corner{};
  Size size;

  [[nodiscard]] glm::ivec2 end() const { return corner + glm::ivec2(size.width, size.height); }
  bool operator==(const PixelRect&) const = default;
};

/// The output settings for a scene. They never affect the motion.
struct View {
  Size size;
  Fit fit = Fit::contain;
  int depth = 8;
  bool transparent = false;
  /// The rectangle that the stage is fitted to, if the picture shows more or less than an export.
  std::optional<PixelRect> frame{};
  /// Above 1, points are antialiased with this many samples per axis, and squares get smooth edges.
  int supersample = 1;
  bool operator==(const View&) const = default;
};

inline PixelRect frameOf(const View& view) { return view.frame.value_or(PixelRect{{}, view.size}); }

/// Crops the view to the visible part of its frame, or to one pixel if none is visible.
View croppedToFrame(View view);

Size stageSizeOf(const Scene& scene);
/// The default size of an export: that of a backdrop which has the stage's shape, or else the
/// stage's.
Size outputSizeOf(const Scene& scene);

/// The affine map between stage and picture, camera included.
struct Projection {
  glm::dvec2 right;
  glm::dvec2 down;
  glm::dvec2 origin;
  double fitScale;  ///< Picture pixels per stage pixel, before the camera's zoom.
  double scale;     ///< The same ratio after the zoom.

  Projection(const Scene& scene, const View& view, Moment moment);
  Projection(glm::dvec2 stage, const Camera& camera, const View& view, Moment moment);

  [[nodiscard]] glm::dvec2 toPicture(glm::dvec2 point) const {
    return origin + right * point.x + down * point.y;
  }
  [[nodiscard]] glm::dvec2 toStage(glm::dvec2 pixel) const;
};

/// An overlay ignores the camera, unless particles on the stage must be able to hit it.
inline Projection projectionFor(const Overlay& overlay, const Scene& scene, const View& view,
                                Moment moment) {
  return {scene.size, overlay.obstacle ? scene.camera : Camera(), view, moment};
}

/// Returns (cos, sin), which are exact at multiples of 90°.
glm::dvec2 directionOf(double degrees);

}  // namespace spindrift
