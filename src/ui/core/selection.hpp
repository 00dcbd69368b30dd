#pragma once

#include <set>

#include "scene/key_path.hpp"

namespace spindrift::ui {

/// What Copy, Duplicate and Delete work on. It is whatever was clicked last.
enum class Focus { keys, layer, force, obstacle };

/// The part of the selected layer that the panel shows.
enum class Page { emitter, particles, forces, obstacles, assemble, motion };

/// The places of the selected layer, force and obstacle. Any may be past the end of its list.
struct Selection {
  std::size_t layer = 0;
  std::size_t force = 0;
  std::size_t obstacle = 0;
  Focus focus = Focus::keys;
  Page page = Page::emitter;

  /// With the focus on keys, what cannot work on those works on the layer.
  [[nodiscard]] bool hasLayerFocus() const { return focus == Focus::layer || focus == Focus::keys; }
  /// Gives the focus to a layer, or to one of its forces or obstacles, and turns to that one's
  /// page.
  void select(const KeyOwner& owner);
};

/// The layer with this identity, or null.
const Layer* findLayer(const Scene& scene, LayerIdentity id);
Layer* findLayer(Scene& scene, LayerIdentity id);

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
