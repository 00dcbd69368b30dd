#pragma once

#include "scene/scene.hpp"

namespace spindrift::ui {

/// Makes the further changes without which an edit of one layer in the panel would seem not to
/// work.
class Consequences {
 public:
  /// Takes the scene before the edit.
  Consequences(const Scene& scene, std::size_t layer);
  void applyTo(Scene& edited) const;

 private:
  std::size_t layer_;
  KeyColor card_;
  bool triggered_;
  bool once_;
  bool child_;
  bool assembling_;
  bool ribbon_;
  std::vector<std::int64_t> slotsNeeded_;
};

}  // namespace spindrift::ui
