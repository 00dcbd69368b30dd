#pragma once

#include <set>

#include "scene/key_path.hpp"

namespace spindrift::ui {

/// What Copy, Duplicate and Delete work on. It is whatever was clicked last.
enum class Focus { keys, layer, force, obstacle, overlay, backdrop };

Focus focusOf(const KeyOwner& owner);

/// The part of the selected layer that the panel shows.
enum class Page { emitter, particles, forces, obstacles, assemble, motion };

/// The places of the selected layer, force, obstacle and overlay. Any may be past the end of its
/// list.
struct Selection {
  std::size_t layer = 0;
  std::size_t force = 0;
  std::size_t obstacle = 0;
  std::size_t overlay = 0;
  Focus focus = Focus::keys;
  Page page = Page::emitter;
  Focus shown =
      Focus::layer;  ///< What the Layers tab shows: the layer, the overlay or the backdrop.

  /// With the focus on keys, what cannot work on those works on what the Layers tab shows.
  [[nodiscard]] Focus itemFocus() const { return focus == Focus::keys ? shown : focus; }
  /// The layer or overlay that the Layers tab shows. It is empty for the backdrop.
  [[nodiscard]] KeyOwner item() const;
  /// The same, but also empty if the scene has no such item.
  [[nodiscard]] KeyOwner itemIn(const Scene& scene) const;

  void selectBackdrop() { focus = shown = Focus::backdrop; }
  /// Gives the focus to an overlay, to a layer, or to one of its forces or obstacles, and turns to
  /// that one's page.
  void select(const KeyOwner& owner);
};

/// The layer with this identity, or null.
const Layer* findLayer(const Scene& scene, Identity id);
Layer* findLayer(Scene& scene, Identity id);

/// The layers that are shown alone. It is no part of the scene, and is not saved.
class Solo {
 public:
  [[nodiscard]] bool any() const { return !layers_.empty(); }
  [[nodiscard]] bool has(const Layer& layer) const { return layers_.contains(layer.id.number); }
  [[nodiscard]] bool shows(const Layer& layer) const { return any() ? has(layer) : !layer.muted; }
  void toggle(const Layer& layer);
  /// Forgets the layers that the scene no longer has.
  void keepOnlyLayersOf(const Scene& scene);

  [[nodiscard]] Scene appliedTo(Scene scene) const;
  bool operator==(const Solo&) const = default;

 private:
  std::set<std::uint64_t> layers_;
};

}  // namespace spindrift::ui
