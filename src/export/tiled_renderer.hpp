#pragma once

#include "export/tiling.hpp"
#include "export/tone_mapping.hpp"

namespace spindrift {

struct PrintOptions {
  double exposureTime = 0;  ///< In seconds. 0 renders one ordinary frame, with its trails.
  PrintStyle style = PrintStyle::glow;
  Value paper{1};
  std::optional<int> tile{};
  bool operator==(const PrintOptions&) const = default;
};

/// Adapts a scene to the print options. A long exposure has no trails, and all layers are additive.
Scene printedScene(Scene scene, const PrintOptions& options);

/// Renders a still of any size, tile by tile. Glow and auto exposure depend on the whole picture,
/// so they need two passes over the tiles: one to measure, and one to tone map.
class TiledRenderer {
 public:
  /// `prepare` configures the simulation. A long exposure starts at `time`.
  TiledRenderer(Backend& backend, const Scene& scene, const View& view, TickTime time,
                const PrintOptions& options, const std::function<void(Simulation&)>& prepare);

  [[nodiscard]] bool done() const { return tile_ == tiling_.count(); }
  /// Does one short step of the work. Returns the next rows whenever a row of tiles is finished.
  std::optional<Image> advance();
  /// From 0 to 1.
  [[nodiscard]] double progress() const;

 private:
  bool drawTile();
  void measure(const HdrRegion& region);

  View view_;
  TickTime time_;
  std::int64_t exposureTicks_;
  bool autoExposes_;
  Tiling tiling_;
  Simulation simulation_;
  ToneMapping mapping_;
  Image means_;
  Image rows_;
  bool measures_;
  int tile_ = 0;
  int tilesDrawn_ = 0;
  int tilesToDraw_;
  std::int64_t exposed_ = 0;
  std::int64_t leadIn_ = 0;  ///< The ticks to simulate before a tile can be drawn.
  std::int64_t leadInLeft_ = 0;
};

}  // namespace spindrift
