#include "ui/player/renderer.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/stopwatch.hpp"

namespace spindrift::ui {

void Renderer::moveTo(const std::shared_ptr<Device>& device) {
  auto backend = std::make_unique<Backend>(device);
  simulation.setBackend(*backend);
  backend_ = std::move(backend);
}

void Renderer::replayWith(const std::optional<Pointer>& pointer,
                          std::shared_ptr<const PointerRecording> recording) {
  simulation.setPointer(std::nullopt);  // Otherwise the pointer would move in from where it was.
  simulation.setPointer(pointer);
  simulation.setPointerRecording(std::move(recording));
}

std::optional<double> Renderer::approach(std::int64_t tick, Fidelity fidelity) {
  const Stopwatch watch;
  simulation.setFidelity(fidelity);
  for (std::int64_t left = 0; (left = simulation.approachFrame({tick})) > 0;) {
    seekLength_ = std::max(seekLength_, left);
    backend_->wait();
    if (watch.seconds() > reportSeconds) {
      return 1 - real(left) / real(seekLength_);
    }
  }
  if (!simulation.awaitBackdrop({tick}, reportSeconds)) {
    return 0.99;
  }
  seekLength_ = 0;
  simulation.show({tick});
  backend_->wait();
  return std::nullopt;
}

void Renderer::finishPicture(Fidelity fidelity, double between) {
  simulation.setFidelity(fidelity);
  simulation.finishPicture(between);
  backend_->wait();
}

bool hasRoomBeside(const Renderer& live, const Scene& scene, const View& view) {
  return memoryNeeded(live.backend(), scene, view) < live.backend().freeMemory() / 2;
}

}  // namespace spindrift::ui
