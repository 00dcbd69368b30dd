#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "cpu/bins.hpp"
#include "kernel/blocks.hpp"

// The CPU's inner loops. loops/ is compiled once for each instruction set, and uses only plain
// pointers, because the linker could pick a library template's AVX copy for the whole program.
namespace spindrift::cpu {

/// The number of SIMD lanes in the widest kernels.
constexpr int widestBundle = 32;
static_assert(kernel::blockSlots % widestBundle == 0);

/// A LayerPlan and its pool, as plain pointers.
struct LayerJob {
  kernel::ShaderKey key;
  const kernel::RampKey* ramps;
  const kernel::Drawing* drawing;
  const kernel::Tick* ticks;
  int tickCount;
  bool previews;
  const std::uint32_t* forceWords;  ///< There are `forceLength` words for each tick.
  std::size_t forceLength;
  const std::uint32_t* sitePlaces;
  const std::uint32_t* siteColors;
  const std::uint32_t* siteDepths;
  const std::uint32_t* texels;
  const std::uint32_t* distances;

  std::uint32_t count;
  std::uint32_t* words;
  int columns;
  std::uint32_t now;  ///< The pool's tick count before the first tick.

  const kernel::Coupling* couplings;
  int couplingCount;
  std::uint32_t* cells;
  std::uint32_t* events;

  const kernel::FormulaJob* formulas;  ///< Only the formulas that are forces.
  int formulaCount;
  const kernel::FormulaJob* const* followed;  ///< The formula that each gradient follows, or null.
};

/// Most layers have no extra columns, stretching, flipbook, spray, supersampling or bokeh, and use
/// leaner loops. In 2D, those leave out perspective too.
[[gnu::always_inline]] inline bool isDrawnPlainly(const kernel::ShaderKey& shader, int columns) {
  const kernel::DrawingKey& key = shader.drawing;
  return columns == (shader.dimensions == 3 ? kernel::columnsIn3d : kernel::columnsIn2d) &&
         (key.stretches | key.flips | key.smooths | key.onlySpray | key.defocuses) == 0 &&
         (shader.dimensions == 3 || key.perspective == 0);
}

struct DepositJob {
  kernel::Coupling coupling;
  std::uint32_t* cells;
  std::uint32_t* sums;  ///< Replaces `cells` from `firstSumWord` on, as the target of deposits.
  int firstSumWord;
  const std::uint32_t* words;
  int columns;
  std::uint32_t now;
  std::uint32_t blockStep;
};

struct SweepJob {
  kernel::StencilPass pass;
  const kernel::Sweep* sweep;
  const kernel::Coupling* field;
  const kernel::FieldObstacles* obstacles;
  int obstacleCount;
  int pictureCount;
  const std::uint32_t* distances;
  std::uint32_t* cells;
};

/// Slots [first, end), where `first` starts a block.
struct Slots {
  std::uint32_t first;
  std::uint32_t end;
};

/// Rows [top, bottom).
struct Rows {
  int top;
  int bottom;
};

/// Each canvas row has this many zeros on both sides, which is as far as the widest blur reads.
constexpr int canvasMargin = 64;

/// A picture as one plane for each channel. Rows are padded to a multiple of widestBundle.
template <class T>
struct Planes {
  T* data;
  int width;
  int height;
  int stride;
  int channels;  ///< 3 when alpha is known to be 0.

  [[gnu::always_inline]] T* row(int channel, int y) const {
    return data + (static_cast<std::ptrdiff_t>(channel) * height + y) * stride;
  }
};

using CanvasPlanes = Planes<std::uint16_t>;
using GridPlanes = Planes<float>;

/// The pixels of the two plates, with no padding. A plate that has no rows in use may be null.
struct PlatePixels {
  const std::uint32_t* back;
  const std::uint32_t* front;
};

/// The picture is cut into bands of 2^shift rows, each small enough for a core's cache.
struct Banding {
  static constexpr int mostRows = 16;

  int shift;
  int stride;  ///< The row stride of a band's tile.
  int count;
};

/// If `continues` is set, this thread has just done the previous band, and `scratch` is unchanged.
struct Band {
  int index;
  Rows rows;
  bool continues;
  void* scratch;
};

/// The top 16 bits are the pixel's index in its band. The rest are three 16-bit weights, which one
/// 64-bit addition sums at once, or in replace mode an RGBA colour in the low 32 bits, or a
/// SmokeSample.
using PointRecord = std::uint64_t;

/// The pixels [left, right) by [top, bottom).
struct Box {
  std::int16_t left, top, right, bottom;
};

/// Its members are written in groups of 16 bytes.
struct alignas(16) SpriteRecord {
  float color[4];
  float center[2];
  float axis[2];
  float radius;
  float cell;
  Box box;
};

/// The record for layers that fail isDrawnPlainly().
struct FullSpriteRecord : SpriteRecord {
  float stretch[2];
  float tailRadius;
  float fading;
};

/// Accumulates one band of a layer before compositing. Its memory is all zero between uses.
struct Tile {
  static constexpr int mostSums = 5;

  Rows rows;
  int stride;
  int planeLength;  ///< Pixels, with room for a bundle to overrun.
  /// For points, a 64-bit sum for each pixel. For adding stamps, three planes of 32-bit sums. For
  /// other sprites, four planes of floats. These planes interleave each pair of rows. For smoke,
  /// five 32-bit sums for each pixel.
  void* pixels;
  std::uint32_t* spilled;  ///< Planes for the sums of points or smoke that outgrow their bits.
  bool hasSpilled;
  std::uint32_t unclamped;  ///< The stamps drawn since the sums were last clamped.
  /// Whether anything has landed in each run of widestBundle columns.
  bool touched[8192 / widestBundle + 1];
};

/// A bit for each pixel of a band that an opaque sprite hides, with a word to spare in each row.
struct OcclusionMask {
  std::uint64_t rows[Banding::mostRows][8192 / 64 + 1];
};

template <class Record>
struct SpriteKernels {
  void (*gather)(const LayerJob&, Page<Record>, Tile&);
  /// Walks the page backwards, and empties the boxes of sprites that later sprites hide.
  void (*cull)(const LayerJob&, Page<Record>, Rows, OcclusionMask&);
};

/// The loops that step particles and bin what they draw, for layers of 2 or of 3 dimensions.
struct ParticleKernels {
  void (*step)(const LayerJob&, Slots);
  /// These three also step. Points outside the picture go to an extra last band.
  void (*binPoints)(const LayerJob&, Slots, Banding, Bins<PointRecord>&);
  void (*binSprites)(const LayerJob&, Slots, Banding, Bins<SpriteRecord>&);
  void (*binFullSprites)(const LayerJob&, Slots, Banding, Bins<FullSpriteRecord>&);
  /// Writes the colours of the job's particles as RGBA bytes.
  void (*colors)(const LayerJob&, std::uint32_t firstSlot, std::uint32_t* colors);
};

struct Kernels {
  const char* name;

  void (*deposit)(const DepositJob&, Slots);
  /// Adds `from` to `to` and clears `from`. `count` must be a whole number of bundles.
  void (*moveSums)(std::uint32_t* from, std::uint32_t* to, int count);
  void (*sweep)(const SweepJob&, Rows);

  const ParticleKernels* particles[2];  ///< See particleKernelsFor().
  void (*depositSmoke)(const LayerJob&, int grid, Slots);
  void (*scanVolume)(std::uint32_t* volume, int row);

  void (*gatherPoints)(const LayerJob&, Page<PointRecord>, Tile&);
  SpriteKernels<SpriteRecord> sprites;
  SpriteKernels<FullSpriteRecord> fullSprites;
  void (*composite)(const LayerJob&, Tile&, CanvasPlanes);
  void (*expose)(const LayerJob&, Tile&, GridPlanes);
  void (*compositeHeld)(const kernel::DrawingKey&, const kernel::Hold&, const std::uint32_t* texels,
                        CanvasPlanes, Rows);
  void (*overlay)(CanvasPlanes above, CanvasPlanes, Rows);

  /// The scratch holds 2·radius + 6 of the canvas's rows, in four channels.
  void (*fade)(const kernel::Fading&, CanvasPlanes from, CanvasPlanes to, const Band&);
  void (*warp)(const kernel::Warp&, CanvasPlanes from, CanvasPlanes to, Rows);
  /// Sums a band's share of each square cell. The share of band b in row y of the cells goes to row
  /// b + y of `sums`. The scratch holds a row of the canvas, a cell and a bundle, as ints.
  void (*sumCells)(int cell, CanvasPlanes, Planes<int> sums, const Band&);
  void (*averageCells)(const kernel::Finish&, Planes<int> sums, Banding, GridPlanes);
  void (*halve)(GridPlanes from, GridPlanes to, Rows);
  void (*upsample)(const kernel::Finish&, GridPlanes from, GridPlanes level, Rows);
  /// The scratch holds two of the canvas's rows, as floats in three channels.
  void (*finish)(const kernel::Finish&, CanvasPlanes, const GridPlanes* glow, PlatePixels,
                 const Band&, std::uint8_t* picture);

  void (*paste)(const kernel::Paste&, const std::uint32_t* texels, std::uint32_t* plate, int width,
                Rows);
  void (*shadeSurface)(const kernel::Shading&, std::uint32_t* cells, const std::uint32_t* dry,
                       std::uint32_t* wet, Rows);
  void (*addSubframe)(const kernel::Finish&, const kernel::Subframe&, CanvasPlanes, PlatePixels,
                      GridPlanes sums, CanvasPlanes mean, Rows);
};

[[gnu::always_inline]] inline const ParticleKernels& particleKernelsFor(const Kernels& kernels,
                                                                        const LayerJob& job) {
  return *kernels.particles[job.key.dimensions - 2];
}

/// An empty name selects the fastest. Throws an InputError if this processor cannot run them.
const Kernels& kernelsNamed(std::string_view name);

}  // namespace spindrift::cpu
