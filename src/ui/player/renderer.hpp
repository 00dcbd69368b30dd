#pragma once

#include "sim/backend.hpp"
#include "sim/simulation.hpp"

namespace spindrift::ui {

/// The engine's thread reports back about this often, in seconds.
constexpr double reportSeconds = 0.04;

/// A simulation with a backend of its own, on a device that it may share.
class Renderer {
 public:
  Renderer(const std::shared_ptr<Device>& device, Scene scene, const View& view,
           std::shared_ptr<Checkpoints> checkpoints, const Simulation* lender = nullptr)
      : backend_(std::make_unique<Backend>(device)),
        checkpoints_(std::move(checkpoints)),
        simulation(*backend_, std::move(scene), view, lender) {
    simulation.setCheckpoints(checkpoints_);
  }

  [[nodiscard]] const std::shared_ptr<Checkpoints>& checkpoints() const { return checkpoints_; }
  [[nodiscard]] Backend& backend() const { return *backend_; }
  /// Carries the particles over.
  void moveTo(const std::shared_ptr<Device>& device);

  /// Sets what the pointer does in the seeks to come.
  void replayWith(const std::optional<Pointer>& pointer,
                  std::shared_ptr<const PointerRecording> recording);
  /// Seeks until it is time to report. Returns the share that is done, or nothing once the picture
  /// is finished.
  std::optional<double> approach(std::int64_t tick, Fidelity fidelity);
  /// It waits for the device, so a stopwatch around it times the work and not only its submission.
  void finishPicture(Fidelity fidelity, double between = 0);

 private:
  std::unique_ptr<Backend> backend_;
  std::shared_ptr<Checkpoints> checkpoints_;
  std::int64_t seekLength_ = 0;

 public:
  Simulation simulation;
};

/// Whether a second renderer would leave enough of the device's memory free.
bool hasRoomBeside(const Renderer& live, const Scene& scene, const View& view);

}  // namespace spindrift::ui
