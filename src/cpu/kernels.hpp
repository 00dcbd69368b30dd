#pragma once

#include <cstddef>
#include <cstdint>

#include "cpu/bins.hpp"
#include "kernel/blocks.hpp"

// The CPU's inner loops. loops/ is compiled once for each instruction set, so it works on
// plain pointers alone: the linker could pick a library template's AVX copy for the whole program.
namespace spindrift::cpu {

/// Particles field by field, as many as the widest kernels take at once.
struct Block {
  static constexpr std::uint32_t length = 32;
  float x[length];
  float y[length];
  float vx[length];
  float vy[length];
  std::uint32_t key[length];
  std::uint32_t clock[length];
};

/// A LayerPlan and its pool.
struct LayerJob {
  kernel::Form form;
  const kernel::Ramp* ramps;
  const kernel::Drawing* drawing;
  const kernel::Tick* ticks;
  int tickCount;
  bool previews;
  std::uint32_t count;
  Block* blocks;
  const std::uint32_t* sitePlaces;
  const std::uint32_t* siteColors;
  const std::uint32_t* texels;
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

/// A picture as one plane for each channel. Rows are padded to a multiple of 16 pixels.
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

using Canvas = Planes<std::uint16_t>;
using GlowLevel = Planes<float>;

/// The picture is cut into bands of 2^shift rows, each small enough for a core's cache.
struct Banding {
  int shift;
  int stride;
  int count;
};

/// Three 16-bit weights, or a colour in the low half, and on top the pixel's place in its band.
/// Adding a whole record to a 64-bit sum adds the three weights at once.
using PointRecord = std::uint64_t;

struct SpriteRecord {
  float color[4];
  float center[2];
  float axis[2];
  float radius;
  std::int16_t left, top, right, bottom;
};

/// Where one band's particles gather before they join the canvas. All zero between uses.
struct Tile {
  std::uint32_t band;
  Rows rows;
  int planeLength;  ///< Pixels, with room for a register to overrun.
  void* pixels;     ///< A 64-bit sum for each pixel for points; four float planes for sprites.
  std::uint32_t* spilled;  ///< Three planes for what outgrows 16 bits.
  bool hasSpilled;
};

struct ParticleKernels {
  void (*step)(const LayerJob&, Slots);
  /// Both step the particles first. Points that miss the picture go to the band after the last.
  void (*binPoints)(const LayerJob&, Slots, Banding, Bins<PointRecord>&);
  void (*binSprites)(const LayerJob&, Slots, Banding, Bins<SpriteRecord>&);
  /// The colours of one block's particles, whose first is `slot`, as RGBA bytes.
  void (*colors)(const LayerJob&, const Block&, std::uint32_t slot, std::uint32_t* colors);
};

struct PixelKernels {
  void (*gatherPoints)(const LayerJob&, const Bins<PointRecord>&, Tile&, int stride);
  void (*gatherSprites)(const LayerJob&, const Bins<SpriteRecord>&, Tile&, int stride);
  void (*composite)(const LayerJob&, Tile&, Canvas);

  /// `scratch` holds 2·radius + 6 rows of each channel, each padded by 2·(radius + 16).
  void (*fade)(const kernel::Fading&, Canvas from, Canvas to, Rows, float* scratch);
  /// `scratch` holds one row of one channel.
  void (*startGlow)(const kernel::Finish&, Canvas, GlowLevel, Rows, std::int32_t* scratch);
  void (*shrinkGlow)(GlowLevel from, GlowLevel to, Rows);
  void (*growGlow)(const kernel::Finish&, GlowLevel from, GlowLevel to, Rows);
  /// `scratch` holds two rows of three channels.
  void (*finish)(const kernel::Finish&, Canvas, GlowLevel, Rows, float* scratch,
                 std::uint8_t* picture);
};

struct Kernels {
  const char* name;
  const ParticleKernels& particles;
  const PixelKernels& pixels;
};

}  // namespace spindrift::cpu
