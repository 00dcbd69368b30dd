#pragma once

#include "export/tiling.hpp"
#include "export/tone_mapping.hpp"

namespace spindrift {

struct PrintOptions {
  double exposureTime = 0;  ///< In seconds; 0 takes one frame, trails and all.
  PrintStyle style = PrintStyle::glow;
  Value paper{1};
  std::optional<int> tile{};
  bool operator==(const PrintOptions&) const = default;
};

/// The scene as a print runs it. In a long exposure every layer adds light, and nothing fades.
Scene printedScene(Scene scene, const PrintOptions& options);

/// Makes a still of any size, tile by tile. Glow and metering need the whole picture, so with those
/// it goes over the tiles twice: once to measure their light, and once to tone map it.
class TiledRenderer {
 public:
  /// `prepare` sets the simulation up. An exposure starts at `time`.
  TiledRenderer(Backend& backend, const Scene& scene, const View& view, TickTime time,
                const PrintOptions& options, const std::function<void(Simulation&)>& prepare);

  [[nodiscard]] bool done() const { return tile_ == tiling_.count(); }
  /// Does one short slice of the work. Returns the picture's next rows, whenever some are finished.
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
  std::int64_t leadIn_ = 0;  ///< Ticks before a tile's picture, and how many of them are left.
  std::int64_t leadInLeft_ = 0;
};

}  // namespace spindrift
