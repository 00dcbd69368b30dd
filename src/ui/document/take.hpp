#pragma once

#include <optional>

#include "sim/timeline.hpp"

namespace spindrift::ui {

/// The pointer's path while it is being recorded.
class Take {
 public:
  /// The pointer up to `last`: by the performance, and elsewhere by the scene's script.
  static Take of(const Scene& scene, const Performance& performance, std::int64_t last);

  void add(double seconds, const Pointer& pointer);

  [[nodiscard]] bool begun() const { return !path_.keys.empty(); }
  [[nodiscard]] double seconds() const { return begun() ? path_.keys.back().at : 0; }
  [[nodiscard]] bool full() const { return path_.keys.size() + pressed_.keys.size() >= maxKeys; }
  /// The scene with this take as its pointer's script, unless the take has no length.
  [[nodiscard]] std::optional<Scene> performedIn(Scene scene) const;

 private:
  Track path_;
  Track pressed_;
};

}  // namespace spindrift::ui
