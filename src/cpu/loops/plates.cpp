// The loops that paint plates, and that average sub-frames.

#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

#include "shared/plates.glsl"
#include "shared/shutter.glsl"
#include "shared/surface.glsl"

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT

namespace spindrift::cpu::SPINDRIFT_ISA {

[[gnu::flatten]] void paste(const Paste& plan, const uint* texels, uint* plate, int width,
                            Rows rows) {
  const Paste image = plan;
  rows = overlapOf(rows, {image.top, image.bottom});
  for (int y = rows.top; y < rows.bottom; ++y) {
    uint* row = plate + std::ptrdiff_t{y} * width;
    for (int x = image.left; x < image.right; x += laneCount) {
      const int count = image.right - x;
      storeBytes(row + x, pasted(image, texels, counting(x), y, loadBytes(row + x, count)), count);
    }
  }
}

[[gnu::flatten]] void shadeSurface(const Shading& plan, uint* cells, const uint* dry, uint* wet,
                                   Rows rows) {
  const Shading shading = plan;
  const Mesh mesh{cells, shading.lattice};
  for (int y = rows.top; y < rows.bottom; ++y) {
    const std::ptrdiff_t row = std::ptrdiff_t{y} * shading.width;
    for (int x = 0; x < shading.width; x += laneCount) {
      const int count = shading.width - x;
      storeBytes(wet + row + x,
                 withLiquid(shading, mesh, {dry, shading.width}, counting(x), y,
                            loadBytes(dry + row + x, count)),
                 count);
    }
  }
}

[[gnu::flatten]] void addSubframe(const Finish& plan, const Subframe& subframe, CanvasPlanes canvas,
                                  PlatePixels plates, GridPlanes sums, CanvasPlanes mean,
                                  Rows rows) {
  const Finish look = plan;
  for (int y = rows.top; y < rows.bottom; ++y) {
    const PlateRow row(look, plates, canvas.width, y);
    for (int x = 0; x < canvas.width; x += laneCount) {
      const Vec4 background = row.backgroundAt(look, x);
      const Vec4 sum = withSubframe(look, subframe, loadPixels(sums, x, y),
                                    loadPixels(canvas, x, y), background);
      subframe.isLast != 0 ? storePixels(mean, x, y, fromLight(look, sum, background))
                           : storePixels(sums, x, y, sum);
    }
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
