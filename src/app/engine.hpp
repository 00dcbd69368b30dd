#pragma once

#include "app/options.hpp"
#include "gl/headless.hpp"

namespace spindrift {

/// The device that --device names, or else the preferred one, if there is any.
std::optional<gl::Device> chosenDevice(const std::vector<gl::Device>& devices,
                                       std::optional<int> index);

/// A backend for a command with no window, and the context that it needs.
class Engine {
 public:
  Engine(const Options& options, BackendChoice choice);
  explicit Engine(const Options& options) : Engine(options, options.backend) {}

  [[nodiscard]] Backend& backend() const { return *backend_; }
  /// Whether it is the gpu backend on a software rasteriser, whose timings are not a GPU's.
  [[nodiscard]] bool emulated() const { return context_ && context_->driver().software; }

 private:
  std::optional<gl::HeadlessContext> context_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace spindrift
