#pragma once

#include <optional>

#include "scene/parameters.hpp"

// The dotted paths that name a scene's keys, such as layer.sparks.force.gravity.acceleration.
namespace spindrift {

/// The scene itself, a layer, one of a layer's forces or obstacles, or an overlay, by their places.
struct KeyOwner {
  std::optional<std::size_t> layer{};
  std::optional<std::size_t> force{};
  std::optional<std::size_t> obstacle{};
  std::optional<std::size_t> overlay{};

  bool operator==(const KeyOwner&) const = default;
};

/// It points into the scene.
struct FoundKey {
  KeyOwner owner;
  std::string key;  ///< Within its owner, as in emitter.speed.
  Property property;
  std::string part;  ///< What follows the key in the path, as `min` does in emitter.speed.min.
};

/// Throws an InputError that suggests the nearest name.
FoundKey findKey(Scene& scene, std::string_view path);

/// The start of the paths of the owner's keys. It ends in a dot, or is empty.
std::string pathPrefixOf(const Scene& scene, const KeyOwner& owner);

}  // namespace spindrift
