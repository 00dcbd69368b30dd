#pragma once

#include "base/stopwatch.hpp"
#include "export/exporter.hpp"
#include "ui/playback/engine_thread.hpp"
#include "ui/playback/hardware.hpp"

namespace spindrift::ui {

/// An export under way, on a thread and a backend of its own. Destroying it cancels.
class ExportJob {
 public:
  ExportJob(const Hardware& hardware, bool onGpu, Scene scene, ExportRequest request);
  ExportJob(const ExportJob&) = delete;
  ExportJob& operator=(const ExportJob&) = delete;
  ~ExportJob() { stop_ = true; }

  /// Draws the progress, and returns whether more is left. It throws what the export threw.
  bool draw();
  [[nodiscard]] std::vector<std::string> notices();

 private:
  void run(Backend& backend, const Scene& scene, const ExportRequest& request);
  void tell(std::string notice);

  std::atomic<bool> stop_ = false;
  std::atomic<double> progress_ = 0;
  std::mutex noticesLock_;
  std::vector<std::string> notices_;
  Stopwatch watch_;
  std::future<void> done_;
  EngineThread thread_;
};

}  // namespace spindrift::ui
