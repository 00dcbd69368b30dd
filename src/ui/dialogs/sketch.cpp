#include "ui/dialogs/sketch.hpp"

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

Image render(const Sketch& sketch, const std::atomic<bool>& stop) {
  constexpr std::int64_t mostInLayer = 100'000;
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  backend->stopWhen(&stop);
  TiledRenderer printer(*backend, withLayersOfAtMost(sketch.scene, mostInLayer), sketch.view,
                        {tickAt(sketch.scene, sketch.seconds)}, sketch.print,
                        [&](Simulation& simulation) {
                          simulation.setPointer(sketch.pointer);
                          simulation.setPointerRecording(sketch.performance);
                        });
  Image picture;
  while (!printer.done()) {
    picture = printer.advance().value_or(Image());
  }
  unpremultiply(picture);
  return picture;
}

SketchJob::SketchJob(const Work& work)
    : picture_(std::async(std::launch::async, work, std::cref(stop_))) {}

std::optional<Image> SketchJob::take() {
  if (!picture_.valid() ||
      picture_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return std::nullopt;
  }
  try {
    return picture_.get();
  } catch (const std::exception&) {
    return Image();  // Opening or exporting the scene says what is wrong with it.
  }
}

}  // namespace spindrift::ui
