// The loop that lays what is still held of an image on a band.

#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

[[gnu::flatten]] void compositeHeld(const DrawingKey& key, const Hold& plan,
                                    const std::uint32_t* texels, CanvasPlanes canvas, Rows rows) {
  const Hold hold = plan;
  for (int y = rows.top > hold.top ? rows.top : hold.top; y < rows.bottom && y < hold.bottom; ++y) {
    for (int x = hold.left / laneCount * laneCount; x < hold.right; x += laneCount) {
      storePixels(canvas, x, y,
                  withHeld(key, hold, texels, counting(x), y, loadPixels(canvas, x, y)));
    }
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
