#pragma once

#include <string>

#include "scene/key_path.hpp"

namespace spindrift::ui {

/// One animated value: a row of the timeline. It points into a scene, and must not outlive it.
struct Channel {
  std::string id;     ///< The same from frame to frame, as in layer.arms.force.pointer.strength.
  std::string owner;  ///< The name of its force or obstacle, if it has one.
  std::string label;
  KeyOwner item;             ///< Its layer or overlay. It is empty for a key of the scene itself.
  std::size_t keyStart = 0;  ///< Where `id` goes on after the name of that.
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

enum class Channels { animated, all };

/// Those of the scene itself come first, then those of each layer, and then each overlay's.
std::vector<Channel> channelsOf(Scene& scene, Channels wanted = Channels::animated);

}  // namespace spindrift::ui
