#pragma once

#include "app/options.hpp"
#include "gl/headless.hpp"

namespace spindrift {

/// The card that --device names, or else the preferred one, if there is any.
std::optional<gl::Card> chosenCard(const std::vector<gl::Card>& cards, std::optional<int> index);

/// A backend for a command with no window, and the context that it needs. Ctrl-C stops its work.
class Engine {
 public:
  Engine(const Options& options, BackendChoice choice);
  explicit Engine(const Options& options) : Engine(options, options.backend) {}

  /// Calls `setUp`, which starts a job of this scene and view on a backend. If `auto` has picked a
  /// card that cannot build its shaders or hold it, this says why, and starts it on the CPU.
  void start(const Scene& scene, const View& view, const std::function<void(Backend&)>& setUp);

  [[nodiscard]] Backend& backend() const { return *backend_; }
  /// Null for the cpu backend.
  [[nodiscard]] const gl::Driver* driver() const {
    return context_ ? &context_->driver() : nullptr;
  }
  /// Whether it is the gpu backend on a software rasteriser, whose timings are not a GPU's.
  [[nodiscard]] bool emulated() const { return context_ && context_->driver().software; }

 private:
  void useGpu(const gl::Card& card);
  void useCpu();

  CpuOptions cpu_;
  bool automatic_;
  std::optional<gl::HeadlessContext> context_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace spindrift
