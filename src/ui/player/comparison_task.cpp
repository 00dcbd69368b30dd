#include "ui/player/comparison_task.hpp"

#include "gl/debug.hpp"
#include "gpu/gpu_device.hpp"
#include "measure/comparison.hpp"
#include "measure/timing.hpp"
#include "scene/count.hpp"

namespace spindrift::ui {

namespace {

Image withStraightAlpha(Image image) {
  unpremultiply(image);
  return image;
}

ComparisonReport compareOn(Backend& gpu, Backend& cpu, const Scene& scene, Task::Control& control) {
  constexpr int timedFrames = 9;
  gpu.stopWhen(&control.cancelled);
  cpu.stopWhen(&control.cancelled);
  const View view{stageSizeOf(scene)};
  Simulation onGpu(gpu, scene, view);
  Simulation onCpu(cpu, scene, view);
  const Comparison result = compare(onGpu, onCpu, tickAt(scene, scene.poster), control.reporter());
  // The backends take turns, so whatever else the machine does slows both alike.
  std::array<FrameTimes, 2> times;
  for (int frame = 0; frame < timedFrames; ++frame) {
    times[0].measure(onGpu);
    times[1].measure(onCpu);
  }
  return {result.agrees(),
          stateText(result, totalCount(scene)),
          pixelsText(result),
          {gpu.device(), cpu.device()},
          {times[0].quantile(0.5), times[1].quantile(0.5)},
          {withStraightAlpha(result.first), withStraightAlpha(result.second)},
          differenceImage(result.first, result.second)};
}

}  // namespace

void startComparison(Workspace& workspace, const Hardware& hardware) {
  Document& document = workspace.document();
  // Live inputs are left out, because they would change between one backend and the other.
  const Scene scene = document.solo.appliedTo(workspace.scene());
  const std::shared_ptr<gl::SharedContext> context = hardware.makeContext();
  document.comparison.reset();
  document.comparing =
      workspace.runner.start("Comparing backends", [=, &document](Task::Control& control) {
        const gl::CurrentContext current(*context);
        gl::listenForMessages();
        const auto report = std::make_shared<ComparisonReport>(compareOn(
            *makeGpuBackend(hardware.driver), *makeCpuBackend(hardware.cpu), scene, control));
        report->devices[0] += hardware.driver.software ? ", a software driver" : "";
        return [&document, report] { document.comparison = report; };
      });
}

}  // namespace spindrift::ui
