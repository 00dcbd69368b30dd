#pragma once

#include "app/options.hpp"
#include "base/error.hpp"
#include "gl/headless.hpp"

namespace spindrift {

/// The GPU that --device selects, or else the preferred one, if there is any.
std::optional<gl::Card> chosenCard(const std::vector<gl::Card>& cards, std::optional<int> index);

/// A backend and its GL context, for commands that open no window. Ctrl-C stops its work.
class Engine {
 public:
  Engine(const Options& options, BackendChoice choice);
  explicit Engine(const Options& options) : Engine(options, options.backend) {}

  /// Calls `setUp` to start a job on the backend. If `auto` picked a GPU that cannot compile the
  /// scene's shaders or fit it in memory, this prints the reason and uses the CPU instead.
  void start(const Scene& scene, const View& view, const std::function<void(Backend&)>& setUp);
  /// Replaces a gpu backend that has failed. After a reset the card gets one more try. Otherwise
  /// `auto` goes on with the CPU, and `gpu` gives null.
  Backend* recover(const Failure& failure);
  /// Replaces the gpu backend with a new one, which frees the shaders that it has built.
  void renewGpuBackend();

  [[nodiscard]] Backend& backend() const { return *backend_; }
  /// Null for the cpu backend.
  [[nodiscard]] const gl::Driver* driver() const {
    return context_ ? &context_->driver() : nullptr;
  }
  /// Whether the gpu backend is running on a software rasteriser, whose timings are not a GPU's.
  [[nodiscard]] bool emulated() const { return context_ && context_->driver().software; }

 private:
  void useGpu();
  void useGpuOrFallBack();
  void useCpu();

  CpuOptions cpu_;
  bool automatic_;
  int card_ = 0;
  bool wasReset_ = false;
  std::optional<gl::HeadlessContext> context_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace spindrift
