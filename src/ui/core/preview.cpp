#include "ui/core/preview.hpp"

#include <algorithm>
#include <cmath>

#include "cpu/cpu_backend.hpp"
#include "scene/count.hpp"
#include "sim/simulation.hpp"

namespace spindrift::ui {

Size fitted(glm::dvec2 shape, Size room) {
  const double scale = std::min(room.width / shape.x, room.height / shape.y);
  const auto side = [&](double length) {
    return std::max(static_cast<int>(std::lround(length * scale)), 1);
  };
  return {side(shape.x), side(shape.y)};
}

Image render(const Preview& preview, const std::atomic<bool>& stop) {
  constexpr std::int64_t mostInLayer = 100'000;
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  backend->stopWhen(&stop);
  TiledRenderer printer(*backend, withLayersOfAtMost(preview.scene, mostInLayer), preview.view,
                        {tickAt(preview.scene, preview.seconds)}, preview.print,
                        [&](Simulation& simulation) {
                          simulation.setPointer(preview.pointer);
                          simulation.setPointerRecording(preview.recording);
                        });
  Image picture;
  while (!printer.done()) {
    picture = printer.advance().value_or(Image());
  }
  unpremultiply(picture);
  return picture;
}

}  // namespace spindrift::ui
