#include "ui/dialogs/export_job.hpp"

#include "gpu/gpu_device.hpp"
#include "sim/fallback.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

std::string timeLeft(double seconds) {
  return seconds < 100 ? fmt::format("About {:.0f} s left", seconds)
                       : fmt::format("About {:.0f} minutes left", seconds / 60);
}

}  // namespace

ExportJob::ExportJob(const Hardware& hardware, bool onGpu, Scene scene, ExportRequest request) {
  if (onGpu) {
    thread_.give(hardware.makeContext());
  }
  done_ = thread_.post([=, this, scene = std::move(scene), request = std::move(request)] {
    bool gpu = onGpu;
    runWithCpuFallback(
        gpu && hardware.fallsBack(),
        [&] {
          gpu ? run(*makeGpuBackend(hardware.driver), scene, request)
              : run(*makeCpuBackend(hardware.cpu), scene, request);
        },
        [&](std::string notice) {
          tell(std::move(notice));
          gpu = false;
        });
  });
}

void ExportJob::run(Backend& backend, const Scene& scene, const ExportRequest& request) {
  backend.stopWhen(&stop_);
  Exporter exporter(backend, scene, request);
  do {
    for (std::string& notice : exporter.takeNotices()) {
      tell(std::move(notice));
    }
    progress_ = exporter.progress();
  } while (!stop_ && exporter.advance());
}

void ExportJob::tell(std::string notice) {
  const std::scoped_lock held(noticesLock_);
  notices_.push_back(std::move(notice));
}

std::vector<std::string> ExportJob::notices() {
  const std::scoped_lock held(noticesLock_);
  return notices_;
}

bool ExportJob::draw() {
  // Waiting here leaves the processor to the export.
  if (done_.wait_for(std::chrono::milliseconds(80)) == std::future_status::ready) {
    done_.get();
    return false;
  }
  const double share = progress_;
  ImGui::ProgressBar(static_cast<float>(share));
  text(share > 0 ? timeLeft(watch_.seconds() * (1 - share) / share) : "Starting", theme::quiet);
  for (const std::string& notice : notices()) {
    text(notice, theme::warning);
  }
  return true;
}

}  // namespace spindrift::ui
