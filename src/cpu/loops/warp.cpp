// The loop that resamples a canvas.

#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

using CanvasPixels = cpu::CanvasPlanes;

/// One gather fetches a pixel and the next. The compiler shares it between both values of `step`.
Vec4 sourcePixel(const CanvasPixels& source, Int x, Int y, int step) {
  const Int index = y * source.stride + x;
  const auto channel = [&](int plane) {
    const Uint both = gatherAdjacent(source.row(plane, 0), index);
    return Float(Int(step == 0 ? both & 0xffffU : both >> 16U));
  };
  return {channel(0), channel(1), channel(2), source.channels == 4 ? channel(3) : Float(0.0F)};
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
