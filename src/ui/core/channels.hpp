#pragma once

#include <string>

#include "scene/parameters.hpp"

namespace spindrift::ui {

/// One animated value: a row of the timeline. It points into a scene, and must not outlive it.
struct Channel {
  std::string id;     ///< The same from frame to frame, as in layer.arms.force.pointer.strength.
  std::string owner;  ///< The layer and the force, by their names.
  std::string label;
  std::optional<std::size_t> layer;
  Spec spec;
  Track* track = nullptr;
  Track* twin = nullptr;  ///< The other end of a range that does not vary.

  /// Call after changing the track.
  void changed() const {
    if (twin != nullptr) {
      *twin = *track;
    }
  }
};

std::vector<Channel> channelsOf(Scene& scene);

}  // namespace spindrift::ui
