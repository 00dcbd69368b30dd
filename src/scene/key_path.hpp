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

/// For each item of a list, its place in an earlier version of that list.
using EarlierPlaces = std::vector<std::optional<std::size_t>>;

/// What a path of `before` has become in `after`, where its owner may have another name. It is
/// empty if the owner is gone. `earlier` is for the layers. A path that `before` lacks is kept.
std::string laterPathOf(const std::string& path, Scene& before, const Scene& after,
                        const EarlierPlaces& earlier);

}  // namespace spindrift
