#pragma once

#include <optional>

#include "sim/plan.hpp"

namespace spindrift::ui {

/// The pointer's path while it is being recorded.
class Take {
 public:
  void add(double seconds, const Pointer& pointer);

  [[nodiscard]] bool begun() const { return !path_.keys.empty(); }
  [[nodiscard]] bool full() const { return path_.keys.size() + pressed_.keys.size() >= maxKeys; }
  /// The scene with this take as its pointer's script, unless the take has no length.
  [[nodiscard]] std::optional<Scene> performedIn(Scene scene) const;

 private:
  Track path_;
  Track pressed_;
};

}  // namespace spindrift::ui
