#include "export/tiled_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"

namespace spindrift {

namespace {

constexpr std::uint64_t checkpointBytes = 200'000'000;

/// A gain of at most 1 that keeps all but the brightest 1% of the lit cells from washing out.
double autoExposureGain(const Image& means, double stops) {
  constexpr double highlight = 1.5;
  std::vector<float> levels;
  for (int y = 0; y < means.size.height; ++y) {
    for (int x = 0; x < means.size.width; ++x) {
      if (const float level = *std::max_element(means.floatsAt(x, y), means.floatsAt(x, y) + 3);
          level > 0) {
        levels.push_back(level);
      }
    }
  }
  if (levels.empty()) {
    return 1;
  }
  const auto bright = levels.begin() + static_cast<std::ptrdiff_t>(levels.size() * 99 / 100);
  std::ranges::nth_element(levels, bright);
  return std::min(highlight * kernel::canvasWhite * std::exp2(stops) / *bright, 1.0);
}

}  // namespace

Scene printedScene(Scene scene, const PrintOptions& options) {
  if (options.style == PrintStyle::ink) {
    scene.background = Track(options.paper);
    scene.look.glow = 0;
  }
  if (options.exposureTime > 0) {
    scene.trails = {.fade = 0};
    scene.space = Space::light;
    for (Layer& layer : scene.layers) {
      if (!isSmoke(layer) && std::exchange(layer.blend, kernel::blendAdd) != kernel::blendAdd) {
        layer.referenceCount = layer.count;
        layer.brightness = 1;
      }
      layer.release.solid = layer.surface.show = false;
    }
  }
  return scene;
}

TiledRenderer::TiledRenderer(Backend& backend, const Scene& scene, const View& view, TickTime time,
                             const PrintOptions& options,
                             const std::function<void(Simulation&)>& prepare)
    : view_(view),
      time_(time),
      exposureTicks_(options.exposureTime > 0
                         ? std::max<std::int64_t>(tickAt(scene, options.exposureTime), 1)
                         : 0),
      autoExposes_(exposureTicks_ > 0 &&
                   (view.depth != floatDepth || options.style == PrintStyle::ink)),
      tiling_(printedScene(scene, options), view, options.tile),
      simulation_(backend, printedScene(scene, options), tiling_.largestView()),
      mapping_{planFinish(simulation_.scene(), view, simulation_.momentOf(time.tick)),
               options.style},
      measures_(autoExposes_ || mapping_.finish.glow > 0),
      tilesToDraw_(tiling_.count() * (measures_ && tiling_.count() > 1 ? 2 : 1)) {
  prepare(simulation_);
  if (tiling_.count() > 1) {
    simulation_.setCheckpoints(std::make_shared<Checkpoints>(checkpointBytes));
  }
  if (measures_) {
    means_ = Image(cellsOf(view.size, mapping_.finish.glowCell), floatDepth);
  }
  simulation_.setView(tiling_.viewOf(0));
}

/// Does one step of drawing the current tile, and returns whether the tile is complete.
bool TiledRenderer::drawTile() {
  if (exposed_ == 0) {
    leadInLeft_ = exposureTicks_ > 0 ? simulation_.approach(time_.tick - 1, Simulation::Want::state)
                                     : simulation_.approachFrame(time_);
    leadIn_ = std::max(leadIn_, leadInLeft_);
    if (leadInLeft_ > 0) {
      return false;
    }
  }
  if (exposureTicks_ > 0) {
    simulation_.expose();
    if (exposed_ == exposureTicks_ / 2) {
      simulation_.paintPlates(time_.between);
    }
    return ++exposed_ == exposureTicks_;
  }
  simulation_.drawFrame(time_);
  return true;
}

void TiledRenderer::measure(const HdrRegion& region) {
  averageCells(region, mapping_.finish.glowCell, means_);
  if (tile_ + 1 < tiling_.count()) {
    return;
  }
  if (autoExposes_) {
    mapping_.gain = narrow(autoExposureGain(
        means_, numberAt(simulation_.scene().look.exposure, simulation_.momentOf(time_.tick))));
  }
  if (mapping_.finish.glow > 0) {
    mapping_.glow = simulation_.backend().spreadGlow(mapping_.finish, means_);
  }
  measures_ = false;
}

std::optional<Image> TiledRenderer::advance() {
  if (!drawTile()) {
    return std::nullopt;
  }
  const Image light = simulation_.backend().hdrImage();
  const HdrRegion region =
      regionOf(simulation_.backend(), tiling_.tile(tile_), light, tiling_.drawn(tile_).corner);
  const bool onlyMeasures = measures_ && tiling_.count() > 1;
  if (measures_) {
    measure(region);
  }
  if (!onlyMeasures) {
    if (region.area.corner.x == 0) {
      rows_ = Image({view_.size.width, region.area.size.height}, view_.depth);
    }
    toneMap(mapping_, region, rows_);
  }
  ++tilesDrawn_;
  tile_ = onlyMeasures ? (tile_ + 1) % tiling_.count() : tile_ + 1;
  exposed_ = 0;
  leadInLeft_ = leadIn_;
  if (!done()) {
    simulation_.setView(tiling_.viewOf(tile_));
    simulation_.restart();
  }
  return !onlyMeasures && region.area.end().x == view_.size.width
             ? std::optional(std::exchange(rows_, {}))
             : std::nullopt;
}

double TiledRenderer::progress() const {
  const double ofTile = real(leadIn_ - leadInLeft_ + exposed_) / real(leadIn_ + exposureTicks_ + 1);
  return (tilesDrawn_ + ofTile) / tilesToDraw_;
}

}  // namespace spindrift
