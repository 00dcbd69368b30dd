#include "export/tiling.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "scene/fields.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

constexpr int widestMargin = 1800;
/// The budgets for one row of finished tiles, and for one tile with its margins.
constexpr double rowBytes = 400e6;
constexpr double drawnPixels = 10e6;

/// Repeated blurs add their variances, so light spreads with the square root of the fade time. At
/// this margin, even the brightest value has dropped to the canvas's smallest step.
int blurMarginOf(Scene scene, const View& whole) {
  const double ticks = peakOf(scene.trails.fade) * real(scene.tickRate);
  scene.trails.blur = peakOf(scene.trails.blur);
  const double width = 1 / planFading(scene, whole, {}).inverseWidth;
  const bool lingers = scene.trails.arithmetic == Arithmetic::flash;
  return width > 1 && ticks > 1
             ? static_cast<int>(std::ceil((width + 1) * (std::sqrt(ticks) * (lingers ? 2 : 1) + 1)))
             : 0;
}

/// Each liquid looks sideways at what the one before it has drawn.
int refractionMarginOf(const Scene& scene, const View& whole) {
  const double scale = Projection(scene, whole, {}).fitScale * peakOf(scene.camera.zoom);
  double margin = 0;
  for (const Layer& layer : scene.layers) {
    margin += showsSurface(layer) ? peakOf(layer.surface.refraction) * scale * std::sqrt(2) + 2 : 0;
  }
  return static_cast<int>(std::ceil(margin));
}

}  // namespace

Tiling::Tiling(const Scene& scene, const View& whole, std::optional<int> side)
    : whole_(whole),
      margin_(std::max(blurMarginOf(scene, whole), refractionMarginOf(scene, whole))),
      tile_(whole.size) {
  const auto [width, height] = whole.size;
  if (std::min(width, height) < 1 || std::max(width, height) > maxPrintSide) {
    throw InputError("a still cannot be {}x{}; each side is from 1 to {}", width, height,
                     maxPrintSide);
  }
  const int cell = planFinish(scene, whole, {}).glowCell;
  const auto inCells = [&](double length) {
    return std::max(static_cast<int>(std::min<double>(length, maxOutputSide - 2 * margin_)) / cell,
                    1) *
           cell;
  };
  if (side) {
    tile_ = {inCells(*side), inCells(*side)};
  } else if ((real(width) * height > drawnPixels && !warpsPicture(scene)) ||
             std::max(width, height) > maxOutputSide) {
    const int rows =
        inCells(std::min({2048.0, rowBytes / width / (whole.depth / 2.0), real(height + cell)}));
    tile_ = {inCells(std::max(drawnPixels / (rows + 2 * margin_) - 2 * margin_, 1024.0)), rows};
  }
  grid_ = {divideUp(width, tile_.width), divideUp(height, tile_.height)};
  if (count() > 1 && warpsPicture(scene)) {
    throw InputError(
        "{} reads the whole picture, so it cannot be drawn in tiles; each side is at most {}, "
        "without --tile",
        scene.look.mirrors > 0 ? "look.mirrors" : "the trails' feedback", maxOutputSide);
  }
  if (count() > 1 && margin_ > widestMargin) {
    const bool blurs = margin_ == blurMarginOf(scene, whole);
    throw InputError("{} over {} pixels, and tiles can overlap by {}; lower {}",
                     blurs ? "the trails blur" : "the liquid refracts", margin_, widestMargin,
                     blurs ? "trails.blur or trails.fade" : "surface.refraction");
  }
}

PixelRect Tiling::tile(int index) const {
  const glm::ivec2 corner(index % grid_.width * tile_.width, index / grid_.width * tile_.height);
  return {corner,
          {std::min(tile_.width, whole_.size.width - corner.x),
           std::min(tile_.height, whole_.size.height - corner.y)}};
}

PixelRect Tiling::drawn(int index) const {
  const glm::ivec2 corner = glm::max(tile(index).corner - margin_, 0);
  const glm::ivec2 size =
      glm::min(tile(index).end() + margin_, PixelRect{{}, whole_.size}.end()) - corner;
  return {corner, {size.x, size.y}};
}

View Tiling::viewOf(int index) const {
  View view = whole_;
  view.size = drawn(index).size;
  view.frame = {-drawn(index).corner, whole_.size};
  return view;
}

View Tiling::largestView() const {
  View view = viewOf(0);
  view.size = {std::min(tile_.width + 2 * margin_, whole_.size.width),
               std::min(tile_.height + 2 * margin_, whole_.size.height)};
  return view;
}

}  // namespace spindrift
