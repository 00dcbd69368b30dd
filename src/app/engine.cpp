#include "app/engine.hpp"

#include "app/console.hpp"
#include "gl/debug.hpp"
#include "gpu/gpu_device.hpp"
#include "sim/fallback.hpp"
#include "sim/shader_keys.hpp"

namespace spindrift {

std::optional<gl::Card> chosenCard(const std::vector<gl::Card>& cards, std::optional<int> index) {
  if (!index) {
    return gl::preferredCard(cards);
  }
  if (*index >= static_cast<int>(cards.size())) {
    throw InputError("--device {}: there {} {}, numbered from 0; see 'spindrift info'", *index,
                     cards.size() == 1 ? "is" : "are", cards.size());
  }
  return cards[*index];
}

Engine::Engine(const Options& options, BackendChoice choice)
    : cpu_(options.cpu), automatic_(choice == BackendChoice::automatic) {
  if (choice == BackendChoice::cpu ||
      (automatic_ && !options.device && gl::countHardwareCards() == 0)) {
    useCpu();
    return;
  }
  const std::optional<gl::Card> card = chosenCard(gl::listCards(), options.device);
  if (automatic_ && !(card && card->driver && card->driver->suitsGpuBackend())) {
    useCpu();
  } else if (!card) {
    throw Failure(
        "no OpenGL device was found; install your card's driver (on Linux, such as libegl-mesa0), "
        "or use --backend cpu");
  } else {
    card_ = card->index;
    useGpuOrFallBack();
  }
}

void Engine::useGpuOrFallBack() {
  bool onGpu = true;
  runWithCpuFallback(
      automatic_, [&] { onGpu ? useGpu() : useCpu(); },
      [&](const std::string& notice) {
        printMessage(notice);
        onGpu = false;
      });
}

Backend* Engine::recover(const Failure& failure) {
  const bool isReset = dynamic_cast<const gl::ContextLost*>(&failure) != nullptr;
  if (isReset && !std::exchange(wasReset_, true)) {
    printMessage(fmt::format("{}; going on where it was", failure.what()));
    backend_.reset();
    useGpuOrFallBack();
  } else if (automatic_ && context_) {
    printMessage(fallbackNotice(failure));
    useCpu();
  } else {
    return nullptr;
  }
  return backend_.get();
}

void Engine::renewGpuBackend() {
  backend_.reset();
  backend_ = makeGpuBackend(context_->driver());
  backend_->stopWhen(&interruptFlag());
}

void Engine::useGpu() {
  context_.emplace(card_);
  renewGpuBackend();
}

void Engine::useCpu() {
  backend_ = makeCpuBackend(cpu_);
  backend_->stopWhen(&interruptFlag());
  context_.reset();
}

void Engine::start(const Scene& scene, const View& view,
                   const std::function<void(Backend&)>& setUp) {
  const auto work = [&] {
    // Compiling the shaders now finds errors while the job can still move to the CPU.
    if (automatic_ && context_) {
      requireMemory(*backend_, scene, view);
      backend_->prepare(shaderKeysOf(scene, view, Pace::offline));
    }
    setUp(*backend_);
  };
  runWithCpuFallback(automatic_ && context_, work, [&](const std::string& notice) {
    printMessage(notice);
    useCpu();
  });
}

}  // namespace spindrift
