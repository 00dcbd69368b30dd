#include "ui/core/preview.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "cpu/cpu_backend.hpp"
#include "export/sequence_renderer.hpp"
#include "scene/count.hpp"
#include "sim/simulation.hpp"

namespace spindrift::ui {

namespace {

constexpr std::int64_t mostInLayer = 100'000;

class CellList final : public Sink {
 public:
  explicit CellList(std::vector<Image>& cells) : cells_(cells) {}

  void write(std::int64_t /*number*/, Image frame) override {
    unpremultiply(cells_.emplace_back(std::move(frame)));
  }

 private:
  std::vector<Image>& cells_;
};

}  // namespace

Size fitted(glm::dvec2 shape, Size room) {
  const double scale = std::min(room.width / shape.x, room.height / shape.y);
  const auto side = [&](double length) {
    return std::max(static_cast<int>(std::lround(length * scale)), 1);
  };
  return {side(shape.x), side(shape.y)};
}

Image render(const Preview& preview, const std::atomic<bool>& stop, const CueOpener& openCue) {
  const Scene& scene = preview.scene;
  const std::int64_t tick = tickAt(scene, preview.seconds);
  std::vector<std::string> notices;
  const CuedStill still = isShow(scene)
                              ? stillOfShow(scene, {scene.tickRate, 1}, tick, openCue, notices)
                              : CuedStill{scene, {tick}};
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  backend->stopWhen(&stop);
  TiledRenderer printer(*backend, withLayersOfAtMost(still.scene, mostInLayer), preview.view,
                        still.time, preview.print, [&](Simulation& simulation) {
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

std::vector<Image> renderCells(const Preview& preview, const std::atomic<bool>& stop) {
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  backend->stopWhen(&stop);
  const ExportRequest request{.output = "sheet.png",
                              .exactName = true,
                              .shot = {{}, preview.seconds, preview.duration},
                              .size = preview.view.size,
                              .fit = preview.view.fit,
                              .supersample = preview.view.supersample,
                              .sheet = Size{preview.cells, 1},
                              .pointer = preview.pointer};
  checkRequest(preview.scene, request);
  std::vector<Image> cells;
  std::vector<std::string> notices;
  SequenceRenderer renderer(*backend, withLayersOfAtMost(preview.scene, mostInLayer), request,
                            notices, std::make_unique<CellList>(cells));
  while (renderer.advance()) {
    if (stop) {
      throw Interrupted();
    }
  }
  return cells;
}

}  // namespace spindrift::ui
