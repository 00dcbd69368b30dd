#include "ui/player/export_task.hpp"

#include <algorithm>

#include "gl/debug.hpp"
#include "gpu/gpu_device.hpp"
#include "sim/fallback.hpp"

namespace spindrift::ui {

namespace {

void runExport(std::unique_ptr<Backend> backend, const Hardware& hardware, const Scene& scene,
               const ExportRequest& request, Task::Control& control) {
  // Only the window's thread can make a new context, so this one is left with the CPU.
  const Exporter::Recover useCpu = [&](const Failure& failure) -> Backend* {
    if (backend->name() == "cpu") {
      return nullptr;
    }
    control.warn(fallbackNotice(failure));
    backend = makeCpuBackend(hardware.cpu);
    backend->stopWhen(&control.cancelled);
    return backend.get();
  };
  backend->stopWhen(&control.cancelled);
  Exporter exporter(*backend, scene, request, hardware.fallsBack() ? useCpu : nullptr);
  do {
    for (std::string& notice : exporter.takeNotices()) {
      control.warn(std::move(notice));
    }
    control.reporter()(exporter.progress());
  } while (exporter.advance());
}

}  // namespace

Task startExport(Workspace& workspace, const Hardware& hardware, const Scene& scene,
                 const ExportRequest& request) {
  const std::shared_ptr<gl::SharedContext> context =
      workspace.status.onGpu ? hardware.makeContext() : nullptr;
  return workspace.runner.start(
      "Exporting", [=, &notices = workspace.notices](Task::Control& control) {
        bool onGpu = context != nullptr;
        const auto work = [&] {
          if (!onGpu) {
            return runExport(makeCpuBackend(hardware.cpu), hardware, scene, request, control);
          }
          const gl::CurrentContext current(*context);
          gl::listenForMessages();
          runExport(makeGpuBackend(hardware.driver), hardware, scene, request, control);
        };
        runWithCpuFallback(onGpu && hardware.fallsBack(), work, [&](std::string notice) {
          control.warn(std::move(notice));
          onGpu = false;
        });
        return [&notices, warnings = control.warnings(), output = request.output] {
          std::ranges::for_each(warnings, [&](const std::string& text) { notices.warn(text); });
          notices.add("Exported " + output);
        };
      });
}

}  // namespace spindrift::ui
