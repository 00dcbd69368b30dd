#pragma once

#include <optional>

#include "scene/scene.hpp"

// Fields are the grids through which particles act on each other.
namespace spindrift {

/// The kind of field that a kind of force uses, if any.
std::optional<kernel::FieldKind> fieldKindOf(int forceKind);

struct FieldBinding {
  kernel::FieldKind kind;
  const Force* force;  ///< Null for a density field that only measures crowding.
};

/// The bindings are in the order of the layer's forces. Crowding is read from the first one, so a
/// layer with a gradient over crowding and no field force gets a density field.
std::vector<FieldBinding> fieldBindingsOf(const Layer& layer);

/// A field and the layers bound to it. The first member sets the shared parameters.
struct SharedField {
  struct Member {
    std::size_t layer;
    std::size_t binding;
  };

  kernel::FieldKind kind;
  std::string name;
  std::vector<Member> members;
};

/// The fields of the layers for which takesPart() is true.
std::vector<SharedField> fieldsIn(const Scene& scene);

/// The layer whose force sets this force's shared parameters. Null if this force sets them itself.
/// `force` must be a reference into `scene`.
const Layer* fieldOwnerOf(const Scene& scene, const Force& force);

/// Whether the first layer on a field sets this key for all of the field's layers.
bool isShared(const Force& force, std::string_view key);

/// Warns of each shared key that has no effect because an earlier layer sets it.
std::vector<std::string> fieldWarningsFor(const Scene& scene);

/// Whether the layer's first field is a liquid.
bool isLiquid(const Layer& layer);
inline bool showsSurface(const Layer& layer) { return layer.surface.show && isLiquid(layer); }

/// In a scene with fields, each tick depends on all earlier ones, and the motion never repeats.
bool hasFields(const Scene& scene);

}  // namespace spindrift
