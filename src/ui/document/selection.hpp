#pragma once

#include <set>

#include "scene/scene.hpp"

namespace spindrift::ui {

/// What the panel unfolds, and the stage gives handles to. Any may be past the end of its list.
struct Selection {
  std::size_t layer = 0;
  std::size_t force = 0;
  std::size_t obstacle = 0;
};

/// The layers that are shown alone. It is no part of the scene, and is not saved.
class Solo {
 public:
  [[nodiscard]] bool any() const { return !names_.empty(); }
  [[nodiscard]] bool has(const Layer& layer) const { return names_.contains(layer.name); }
  [[nodiscard]] bool shows(const Layer& layer) const { return any() ? has(layer) : !layer.muted; }
  void toggle(const Layer& layer);
  /// Stays with a layer that was renamed, and lets go of one that was removed.
  void follow(const Scene& scene);
  [[nodiscard]] Scene appliedTo(Scene scene) const;

  bool operator==(const Solo&) const = default;

 private:
  std::set<std::string> names_;
  std::vector<std::string> layers_;
};

}  // namespace spindrift::ui
