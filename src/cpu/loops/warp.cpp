// The loop that resamples a canvas.

#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

using CanvasPixels = cpu::CanvasPlanes;

struct PixelPair {
  Vec4 left;
  Vec4 right;
};

PixelPair pixelPairAt(const CanvasPixels& source, Int x, Int y) {
  const Int index = y * source.stride + x;
  PixelPair pair{Vec4(0.0F), Vec4(0.0F)};
  cpu::SPINDRIFT_ISA::forEachChannel(source.channels, [&](int channel) {
    const Uint both = gatherAdjacent(source.row(channel, 0), index);
    pair.left[channel] = Float(Int(both & 0xffffU));
    pair.right[channel] = Float(Int(both >> 16U));
  });
  return pair;
}

#include "shared/warp.glsl"

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT

namespace spindrift::cpu::SPINDRIFT_ISA {

[[gnu::flatten]] void warp(const Warp& plan, CanvasPlanes from, CanvasPlanes to, Rows rows) {
  const Warp warping = plan;
  withConstant<3, 4>(from.channels, [&](int channels) {
    from.channels = to.channels = channels;
    for (int y = rows.top; y < rows.bottom; ++y) {
      for (int x = 0; x < to.width; x += laneCount) {
        // The blur reads past the end of a row, which must stay dark.
        storePixels(
            to, x, y,
            select(counting(x) < to.width, warped(warping, from, counting(x), y), Vec4(0.0F)));
      }
    }
  });
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
