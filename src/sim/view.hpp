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

/// The map between stage and picture, camera included. Perspective scales what an affine map gives
/// about the picture's centre.
struct Projection {
  glm::dvec2 right;  ///< These four are the affine map.
  glm::dvec2 down;
  glm::dvec2 away;
  glm::dvec2 origin;
  double fitScale;    ///< Picture pixels per stage pixel, before the camera's zoom.
  double scale;       ///< The same ratio after the zoom, at the stage's centre.
  glm::dvec3 target;  ///< The stage's centre, which shows at `center`.
  glm::dvec2 center;
  glm::dvec3 forward;          ///< The unit vector along which the camera looks.
  double inverseDistance = 0;  ///< From the camera to the target. It is 0 for a flat camera.

  Projection(const Scene& scene, const View& view, Moment moment);
  Projection(glm::dvec2 stage, const Camera& camera, const View& view, Moment moment);

  /// How far a point lies behind the target.
  [[nodiscard]] double depthOf(glm::dvec3 point) const;
  /// Whether a point is far enough in front of the camera to show.
  [[nodiscard]] bool shows(glm::dvec3 point) const;
  [[nodiscard]] glm::dvec2 toPicture(glm::dvec3 point) const;
  [[nodiscard]] glm::dvec2 toPicture(glm::dvec2 point) const {
    return toPicture(glm::dvec3(point, 0));
  }
  /// The point of the plane z = 0 that shows at a pixel. Past its horizon, this is a far point.
  [[nodiscard]] glm::dvec2 toStage(glm::dvec2 pixel) const;
  /// The point at this depth that shows at a pixel.
  [[nodiscard]] glm::dvec3 toStage(glm::dvec2 pixel, double depth) const;

  [[nodiscard]] Projection withoutPerspective() const;
  /// The argument with which the shared withoutPerspective() takes a pixel's integer coordinates.
  [[nodiscard]] glm::dvec4 horizon() const;
};

/// Whether a horizon() makes any difference.
inline bool foreshortens(const glm::dvec4& horizon) { return horizon.z != 0 || horizon.w != 0; }

/// An overlay ignores the camera, unless particles on the stage must be able to hit it.
inline Projection projectionFor(const Overlay& overlay, const Scene& scene, const View& view,
                                Moment moment) {
  return {scene.size, overlay.obstacle ? scene.camera : Camera(), view, moment};
}

/// Returns (cos, sin), which are exact at multiples of 90°.
glm::dvec2 directionOf(double degrees);

}  // namespace spindrift
