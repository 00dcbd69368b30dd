#pragma once

#include "base/size.hpp"
#include "scene/animation.hpp"
#include "scene/scene.hpp"

namespace spindrift {

constexpr int maxOutputSide = 8192;
constexpr int maxSupersample = 8;

enum class Fit { contain, cover };

struct PixelRect {
  glm::ivec2 corner{};
  Size size;

  [[nodiscard]] glm::ivec2 end() const { return corner + glm::ivec2(size.width, size.height); }
  bool operator==(const PixelRect&) const = default;
};

/// The picture to make of a scene. It never changes the motion.
struct View {
  Size size;
  Fit fit = Fit::contain;
  int depth = 8;
  bool transparent = false;
  /// Where the stage is fitted, in a picture that shows more or less than an export would.
  std::optional<PixelRect> frame{};
  /// Above 1, points share their light among pixels by this many samples each way, and squares
  /// have smooth edges.
  int supersample = 1;
  bool operator==(const View&) const = default;
};

inline PixelRect frameOf(const View& view) { return view.frame.value_or(PixelRect{{}, view.size}); }

/// The view cut down to what it shows of its frame, and to one pixel if that is nothing.
View croppedToFrame(View view);

Size stageSizeOf(const Scene& scene);

/// The affine map between stage and picture, camera included.
struct Projection {
  glm::dvec2 right;
  glm::dvec2 down;
  glm::dvec2 origin;
  double fitScale;  ///< Picture pixels to a stage pixel, before the camera's zoom.
  double scale;     ///< The same after it.

  Projection(const Scene& scene, const View& view, Moment moment);

  [[nodiscard]] glm::dvec2 toPicture(glm::dvec2 point) const {
    return origin + right * point.x + down * point.y;
  }
  [[nodiscard]] glm::dvec2 toStage(glm::dvec2 pixel) const;
};

/// (cos, sin), exact on the axes.
glm::dvec2 directionOf(double degrees);

}  // namespace spindrift
