#pragma once

#include <optional>

#include "scene/scene.hpp"

// Which layers of a scene act on each other, and through what.
namespace spindrift {

/// The kind of field that a kind of force works through, if any.
std::optional<kernel::FieldKind> fieldKindOf(int forceKind);

/// One of a layer's bindings to a field.
struct FieldBinding {
  kernel::FieldKind kind;
  const Force* force;  ///< Null for a crowd.
};

/// In the order of its forces. Crowding is read from the first, so a layer that follows it and has
/// no other gets a crowd of its own.
std::vector<FieldBinding> fieldBindingsOf(const Layer& layer);

/// A field, and who is on it. The first member sets what they share.
struct SharedField {
  struct Member {
    std::size_t layer;
    std::size_t binding;
  };

  kernel::FieldKind kind;
  std::string name;
  std::vector<Member> members;
};

/// Those of the layers that take part.
std::vector<SharedField> fieldsIn(const Scene& scene);

/// The layer whose force sets what this one shares, unless that is this force. It must be one of
/// the scene's own.
const Layer* fieldOwnerOf(const Scene& scene, const Force& force);

/// Whether the first layer on a field sets this key of the force for all.
bool isShared(const Force& force, std::string_view key);

/// A warning for each shared key that is set in vain.
std::vector<std::string> fieldWarningsFor(const Scene& scene);

/// Whether it has any field. Such a scene remembers everything, and never repeats.
bool hasFields(const Scene& scene);

}  // namespace spindrift
