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

std::optional<double> Renderer::approach(std::int64_t tick) {
  const Stopwatch watch;
  for (std::int64_t left = 0; (left = simulation.approach(tick)) > 0;) {
    seekLength_ = std::max(seekLength_, left);
    backend_->wait();
    if (watch.seconds() > reportSeconds) {
      return 1 - real(left) / real(seekLength_);
    }
  }
  seekLength_ = 0;
  finishPicture();
  return std::nullopt;
}

void Renderer::finishPicture() {
  simulation.finishPicture();
  backend_->wait();
}

bool hasRoomBeside(const Renderer& live, const Scene& scene, const View& view) {
  return memoryNeeded(live.backend(), scene, view) < live.backend().freeMemory() / 2;
}

}  // namespace spindrift::ui
