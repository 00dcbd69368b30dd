#include "ui/stage/gizmos.hpp"

#include <algorithm>

#include "scene/force_table.hpp"
#include "scene/formulas.hpp"
#include "ui/core/item_timing.hpp"
#include "ui/stage/gizmo_builder.hpp"

namespace spindrift::ui {

namespace {

struct LayerGizmos {
  Scene& scene;
  std::size_t index;
  bool isSelected;
  const GizmoContext& context;
  Layer& layer = scene.layers[index];
  std::string otherName = isSelected ? "" : layer.name;

  /// Only the selected layer has handles that need the limits of their keys.
  [[nodiscard]] std::vector<Section> limitsOf(auto& object) const {
    return isSelected ? sectionsOf(object) : std::vector<Section>();
  }

  [[nodiscard]] double depthOf(const Track& size) const {
    return valueAt(size, context.cursor.moment).z;
  }

  void place(GizmoBuilder& builder, Place& at) const {
    builder.place(at, locate(at, scene, layer, {context.cursor.moment, context.pointer}),
                  at.anchor != Anchor::pointer);
  }

  [[nodiscard]] Gizmo ofEmitter() const {
    Gizmo gizmo{"", "emitter", theme::text, KeyOwner{index}, otherName};
    GizmoBuilder builder(gizmo, limitsOf(layer), context, is3d(layer));
    Emitter& emitter = layer.emitter;
    if (isChild(layer) && !assembles(layer)) {
      return gizmo;
    }
    place(builder, emitter.at);
    builder.orient(emitter.tilt, emitter.turn);
    const double depth = numberAt(emitter.depth, context.cursor.moment);
    switch (emitter.shape) {
      case kernel::emitPoint: break;
      case kernel::emitLine: builder.line(emitter.length, emitter.rotation); break;
      case kernel::emitDisc:
      case kernel::emitRing:
      case kernel::emitSpiral: builder.radius("radius", emitter.radius, 20); break;
      case kernel::emitSphere:
      case kernel::emitBall: builder.sphere(emitter.radius); break;
      case kernel::emitBox:
        builder.box(emitter.size, emitter.rotation, depth + depthOf(emitter.size));
        break;
      case kernel::emitModel: builder.box(emitter.size, emitter.rotation); break;
      default: builder.box(emitter.size, emitter.rotation, depth);
    }
    if (isSelected && peakOf(emitter.speed) > 0 && layer.motion.kind == kernel::moveFree) {
      // Outward angles are relative to the radial direction, so the fan is drawn where that is +x.
      const bool outward = emitter.aim == Aim::outward && emitter.shape != kernel::emitPoint;
      builder.fan(emitter.angle, {outward ? context.em * 7 : 0, 0});
    }
    return gizmo;
  }

  /// A force that is not selected shows only its position.
  [[nodiscard]] Gizmo ofForce(std::size_t part, bool selected) const {
    Force& force = layer.forces[part];
    Gizmo gizmo{"force.", force.name, theme::accent, KeyOwner{index, part}, otherName};
    GizmoBuilder builder(gizmo, limitsOf(force), context, is3d(layer));
    if (usesPlace(force)) {
      place(builder, force.at);
    }
    if (selected && peakOf(force.falloff) > 0) {
      builder.radius("falloff", force.falloff, -30, Stroke::Look::outline);
    }
    for (const Property& property : selected ? ownPropertiesOf(force) : std::vector<Property>()) {
      const std::string key(property.spec.key);
      if (key == "core" || (key == "scale" && isFormula(force))) {
        builder.radius(key.c_str(), ownValue(force, key), 150, Stroke::Look::outline);
      } else if (key == "acceleration" || key == "velocity") {
        builder.arrow(key, ownValue(force, key), scene.size * glm::dvec2(0.15, 0.25));
      }
    }
    return gizmo;
  }

  [[nodiscard]] Gizmo ofObstacle(std::size_t part) const {
    Obstacle& obstacle = layer.obstacles[part];
    Gizmo gizmo{"obstacle.", obstacle.name, theme::warning, KeyOwner{index, {}, part}, otherName};
    GizmoBuilder builder(gizmo, limitsOf(obstacle), context, is3d(layer));
    place(builder, obstacle.at);
    if (obstacle.kind == kernel::hitLine || obstacle.kind == kernel::hitBox ||
        obstacle.kind == kernel::hitPlane) {
      builder.orient(obstacle.tilt, obstacle.turn);
    }
    switch (obstacle.kind) {
      case kernel::hitCircle: builder.radius("radius", obstacle.radius, 20); break;
      case kernel::hitLine: builder.line(obstacle.length, obstacle.rotation); break;
      case kernel::hitSphere: builder.sphere(obstacle.radius); break;
      case kernel::hitPlane: builder.floor(obstacle.rotation); break;
      case kernel::hitBox:
        builder.box(obstacle.size, obstacle.rotation, depthOf(obstacle.size));
        break;
      default: builder.box(obstacle.size, obstacle.rotation);
    }
    return gizmo;
  }

  [[nodiscard]] Gizmo ofPointer() const {
    Gizmo gizmo{"", "pointer", theme::good};
    GizmoBuilder(gizmo, {}, context)
        .place(scene.pointer.path, {scriptedPointer(scene, context.cursor.moment).at, 0});
    return gizmo;
  }

  [[nodiscard]] Gizmo ofLight() const {
    Gizmo gizmo{"", "light", theme::keyed};
    const glm::dvec3 at = locate(scene.light.at, scene, {context.cursor.moment, context.pointer});
    GizmoBuilder(gizmo, {}, context, true)
        .place(scene.light.at, at, scene.light.at.anchor != Anchor::pointer);
    gizmo.strokes.push_back(
        {Stroke::Look::arrow, {at, at + (glm::dvec3(scene.size / 2.0, 0) - at) / 4.0}});
    return gizmo;
  }

  void addTo(Gizmos& gizmos, std::size_t selectedForce) const {
    gizmos.push_back(ofEmitter());
    for (std::size_t i = 0; i < layer.forces.size(); ++i) {
      if (!layer.forces[i].muted) {
        gizmos.push_back(ofForce(i, isSelected && i == selectedForce));
      }
    }
    for (std::size_t i = 0; i < layer.obstacles.size(); ++i) {
      if (!layer.obstacles[i].muted && layer.obstacles[i].kind != kernel::hitWalls) {
        gizmos.push_back(ofObstacle(i));
      }
    }
  }
};

/// An overlay that ignores the camera is laid out on a stage of its own, which this maps.
void moveOntoStage(Gizmo& gizmo, const Projection& own, const Projection& stage) {
  const auto onStage = [&](glm::dvec3& point) { point = stage.toStage(own.toPicture(point), 0); };
  for (Stroke& stroke : gizmo.strokes) {
    std::ranges::for_each(stroke.points, onStage);
  }
  for (Handle& handle : gizmo.handles) {
    onStage(handle.at);
    handle.normal = {};
    handle.move = [=, move = handle.move](glm::dvec3 to) {
      move({own.toStage(stage.toPicture(to)), 0});
    };
  }
}

Gizmo gizmoOfOverlay(Scene& scene, std::size_t place, bool isSelected, GizmoContext context) {
  Overlay& overlay = scene.overlays[place];
  const View view{stageSizeOf(scene)};
  const Projection own = projectionFor(overlay, scene, view, context.cursor.moment);
  const Projection stage(scene, view, context.cursor.moment);
  context.em *= stage.scale / own.scale;
  Gizmo gizmo{"overlay.", overlay.name, theme::good, KeyOwner{.overlay = place},
              isSelected ? "" : "overlay"};
  GizmoBuilder builder(gizmo, isSelected ? sectionsOf(overlay) : std::vector<Section>(), context);
  builder.place(overlay.at, locate(overlay.at, scene, {context.cursor.moment, context.pointer}),
                overlay.at.anchor != Anchor::pointer);
  builder.box(overlay.size, overlay.rotation);
  if (!overlay.obstacle) {
    moveOntoStage(gizmo, own, stage);
  }
  return gizmo;
}

bool showsAt(const Scene& scene, const KeyOwner& item, double seconds) {
  const std::vector<Phase> phases = phasesOf(scene, item);
  return !(item.overlay ? scene.overlays[*item.overlay].muted : scene.layers[*item.layer].muted) &&
         phases.front().from <= seconds && phases.back().to.value_or(seconds) >= seconds;
}

}  // namespace

Gizmos gizmosOf(Scene& scene, const Selection& selection, const GizmoContext& context) {
  const KeyOwner selected = selection.itemIn(scene);
  const double now = context.cursor.moment.seconds;
  Gizmos gizmos;
  const auto add = [&](const KeyOwner& item) {
    item.overlay
        ? gizmos.push_back(gizmoOfOverlay(scene, *item.overlay, item == selected, context))
        : LayerGizmos{scene, *item.layer, item == selected, context}.addTo(gizmos, selection.force);
  };
  if (selected != KeyOwner()) {
    add(selected);
  }
  if (selected.layer && (scene.pointer.path.offset.animated() ||
                         scene.layers[*selected.layer].emitter.at.anchor == Anchor::pointer)) {
    gizmos.push_back(LayerGizmos{scene, *selected.layer, true, context}.ofPointer());
  }
  if (selected.layer && isSmoke(scene.layers[*selected.layer])) {
    gizmos.push_back(LayerGizmos{scene, *selected.layer, true, context}.ofLight());
  }
  const auto ownCount = std::ssize(gizmos);
  // What is drawn on top comes first, and so gets the click.
  const std::vector<KeyOwner> items = itemsOf(scene);
  std::for_each(items.rbegin(), items.rend(), [&](const KeyOwner& item) {
    if (item != selected && showsAt(scene, item, now)) {
      add(item);
    }
  });
  // What can be seen gets the click before a selected item that cannot.
  if (ownCount > 0 && !showsAt(scene, selected, now)) {
    std::rotate(gizmos.begin(), gizmos.begin() + ownCount, gizmos.end());
  }
  return gizmos;
}

}  // namespace spindrift::ui
