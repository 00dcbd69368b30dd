#include "ui/stage/gizmos.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "scene/force_table.hpp"
#include "scene/formulas.hpp"
#include "ui/core/item_timing.hpp"
#include "ui/stage/path_gizmo.hpp"

namespace spindrift::ui {

namespace {

using Points = std::vector<glm::dvec2>;

constexpr Spec placeLimits{"", "", -maxDistance, maxDistance, "", Arity::vector};

/// Returns the shortest rotation from `degrees` to the direction of `offset`, rounded to a degree.
double turnTo(glm::dvec2 offset, double degrees) {
  return std::remainder(std::round(glm::degrees(std::atan2(offset.y, offset.x))) - degrees, 360);
}

Points arc(glm::dvec2 center, double radius, double from, double to) {
  constexpr int pieces = 64;
  Points points;
  for (int i = 0; i <= pieces; ++i) {
    points.push_back(center + directionOf(std::lerp(from, to, i / double{pieces})) * radius);
  }
  return points;
}

/// Adds handles and strokes to a gizmo. Shapes are centred on the position given to place().
class GizmoBuilder {
 public:
  GizmoBuilder(Gizmo& gizmo, std::vector<Section> sections, const GizmoContext& context)
      : gizmo_(gizmo), sections_(std::move(sections)), context_(context), cursor_(context.cursor) {}

  /// `at` is the place's current position on the stage.
  void place(Place& place, glm::dvec2 at, bool draggable = true) {
    center_ = at;
    Track& track = place.offset;
    const glm::dvec2 origin = at - glm::dvec2(valueAt(track, cursor_.moment));
    if (!draggable) {
      return;
    }
    const bool whole = context_.wholePaths;
    const auto move = [&track, origin, whole, cursor = cursor_](glm::dvec2 to) {
      const Value wanted(glm::round(to - origin), 0, 0);
      whole ? shiftValues(track, placeLimits, glm::round(wanted - valueAt(track, cursor.moment)))
            : setValue(track, placeLimits, cursor, wanted);
    };
    gizmo_.handles.push_back(
        {"position", Handle::Look::ring, at, move, !whole && !track.keys.empty()});
    if (track.animated() && place.leash == 0 && gizmo_.otherLayer.empty()) {
      addPath(gizmo_, track, origin, context_);
    }
  }

  void radius(const char* name, Track& track, double degrees,
              Stroke::Look look = Stroke::Look::shape) {
    const double radius = numberAt(track, cursor_.moment);
    gizmo_.strokes.push_back({look, arc(center_, radius, 0, 360)});
    addHandle(name, track, directionOf(degrees) * radius,
              [](glm::dvec2 to) { return Value(std::round(glm::length(to)), 0, 0, 0); });
  }

  void box(Track& size, Track& rotation) {
    const double degrees = numberAt(rotation, cursor_.moment);
    const glm::dvec2 half = glm::dvec2(valueAt(size, cursor_.moment)) / 2.0;
    const glm::dvec2 along = directionOf(degrees);
    const glm::dvec2 across = directionOf(degrees + 90);
    const auto corner = [&](double x, double y) {
      return along * half.x * x + across * half.y * y;
    };
    outline({corner(1, 1), corner(1, -1), corner(-1, -1), corner(-1, 1), corner(1, 1)},
            Stroke::Look::shape);
    addHandle("size", size, corner(1, 1), [=](glm::dvec2 to) {
      return glm::round(glm::abs(Value(glm::dot(to, along), glm::dot(to, across), 0, 0)) * 2.0);
    });
    rotationLever(rotation, -90, half.y);
  }

  void line(Track& length, Track& rotation) {
    const glm::dvec2 along = directionOf(numberAt(rotation, cursor_.moment));
    const double half = numberAt(length, cursor_.moment) / 2;
    outline({along * half, -along * half}, Stroke::Look::shape);
    addHandle("length", length, along * half, [=](glm::dvec2 to) {
      return Value(std::round(std::abs(glm::dot(to, along)) * 2), 0, 0, 0);
    });
    rotationLever(rotation, 180, half);
  }

  /// Adds an arrow that sets the middle of a range of angles, and an arc that sets its spread.
  void fan(Range& angle, glm::dvec2 from) {
    const double least = numberAt(angle.min, cursor_.moment);
    const double most = numberAt(angle.max, cursor_.moment);
    const double middle = (least + most) / 2;
    const double half = std::min(std::abs(most - least) / 2, 180.0);
    const double reach = context_.em * 3.4;
    const glm::dvec2 start = center_ + from;
    const auto setEnds = [&angle, spec = specOf(&angle), cursor = cursor_](double low,
                                                                           double high) {
      setValue(angle.min, spec, cursor, {low, 0, 0, 0});
      setValue(angle.max, spec, cursor, {high, 0, 0, 0});
    };
    const bool keyed = !angle.min.keys.empty() || !angle.max.keys.empty();
    const glm::dvec2 tip = start + directionOf(middle) * reach * 1.4;
    gizmo_.strokes.push_back({Stroke::Look::arrow, {start, tip}});
    gizmo_.strokes.push_back(
        {Stroke::Look::outline, arc(start, reach, middle - half, middle + half)});
    const auto aim = [=](glm::dvec2 to) {
      const double turn = std::trunc(turnTo(to - start, middle));
      setEnds(least + turn, most + turn);
    };
    const auto widen = [=](glm::dvec2 to) {
      const double spread = std::round(std::abs(turnTo(to - start, middle)));
      setEnds(middle - spread, middle + spread);
    };
    const glm::dvec2 arcEnd = start + directionOf(middle + half) * reach;
    gizmo_.handles.push_back({"direction", Handle::Look::dot, tip, aim, keyed});
    gizmo_.handles.push_back({"spread", Handle::Look::dot, arcEnd, widen, keyed});
  }

  /// Adds an arrow for a uniform vector. Its length goes as the square root of the magnitude.
  void arrow(const std::string& name, Track& track, glm::dvec2 from) {
    const double unit = context_.em / 4;
    const glm::dvec2 vector = valueAt(track, cursor_.moment);
    const glm::dvec2 tip = vector / std::sqrt(std::max(glm::length(vector), 1e-9)) * unit;
    center_ = from;
    gizmo_.strokes.push_back({Stroke::Look::arrow, {from, from + tip}});
    addHandle(name, track, tip, [unit](glm::dvec2 to) {
      return Value(glm::round(to / unit * glm::length(to / unit)), 0, 0);
    });
  }

 private:
  /// Looks up the value's limits in the parameter table.
  template <class Form>
  [[nodiscard]] Spec specOf(Form* value) const {
    for (const Section& section : sections_) {
      for (const Property& property : section.properties) {
        if (Form* const* member = std::get_if<Form*>(&property.member);
            member && *member == value) {
          return property.spec;
        }
      }
    }
    return {};
  }

  /// `valueFor` maps the handle's offset from the centre to the track's value.
  void addHandle(const std::string& name, Track& track, glm::dvec2 offset,
                 const std::function<Value(glm::dvec2)>& valueFor) {
    if (!gizmo_.otherLayer.empty()) {
      return;
    }
    gizmo_.handles.push_back(
        {name, Handle::Look::dot, center_ + offset,
         [&track, valueFor, spec = specOf(&track), center = center_, cursor = cursor_](
             glm::dvec2 to) { setValue(track, spec, cursor, valueFor(to - center)); },
         !track.keys.empty()});
  }

  /// The lever starts at distance `edge` from the centre, at `side` degrees from the shape's axis.
  void rotationLever(Track& rotation, double side, double edge) {
    const double degrees = numberAt(rotation, cursor_.moment);
    const glm::dvec2 out = directionOf(degrees + side);
    outline({out * edge, out * (edge + context_.em * 1.5)}, Stroke::Look::outline);
    addHandle("rotation", rotation, out * (edge + context_.em * 1.5), [=](glm::dvec2 to) {
      return Value(std::round(degrees + turnTo(to, degrees + side)), 0, 0, 0);
    });
  }

  void outline(Points points, Stroke::Look look) {
    for (glm::dvec2& point : points) {
      point += center_;
    }
    gizmo_.strokes.push_back({look, std::move(points)});
  }

  Gizmo& gizmo_;
  std::vector<Section> sections_;
  const GizmoContext& context_;
  const KeyCursor& cursor_;
  glm::dvec2 center_{};
};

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

  void place(GizmoBuilder& builder, Place& at) const {
    builder.place(at, locate(at, scene, layer, {context.cursor.moment, context.pointer}),
                  at.anchor != Anchor::pointer);
  }

  [[nodiscard]] Gizmo ofEmitter() const {
    Gizmo gizmo{"", "emitter", theme::text, KeyOwner{index}, otherName};
    GizmoBuilder builder(gizmo, limitsOf(layer), context);
    Emitter& emitter = layer.emitter;
    if (isChild(layer) && !assembles(layer)) {
      return gizmo;
    }
    place(builder, emitter.at);
    switch (emitter.shape) {
      case kernel::emitPoint: break;
      case kernel::emitLine: builder.line(emitter.length, emitter.rotation); break;
      case kernel::emitDisc:
      case kernel::emitRing:
      case kernel::emitSpiral: builder.radius("radius", emitter.radius, 20); break;
      default: builder.box(emitter.size, emitter.rotation);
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
    GizmoBuilder builder(gizmo, limitsOf(force), context);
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
    GizmoBuilder builder(gizmo, limitsOf(obstacle), context);
    place(builder, obstacle.at);
    switch (obstacle.kind) {
      case kernel::hitCircle: builder.radius("radius", obstacle.radius, 20); break;
      case kernel::hitLine: builder.line(obstacle.length, obstacle.rotation); break;
      default: builder.box(obstacle.size, obstacle.rotation);
    }
    return gizmo;
  }

  [[nodiscard]] Gizmo ofPointer() const {
    Gizmo gizmo{"", "pointer", theme::good};
    GizmoBuilder(gizmo, {}, context)
        .place(scene.pointer.path, scriptedPointer(scene, context.cursor.moment).at);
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
  const auto onStage = [&](glm::dvec2& point) { point = stage.toStage(own.toPicture(point)); };
  for (Stroke& stroke : gizmo.strokes) {
    std::ranges::for_each(stroke.points, onStage);
  }
  for (Handle& handle : gizmo.handles) {
    onStage(handle.at);
    handle.move = [=, move = handle.move](glm::dvec2 to) {
      move(own.toStage(stage.toPicture(to)));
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
  GizmoBuilder builder(gizmo, sectionsOf(overlay), context);
  builder.place(overlay.at, locate(overlay.at, scene, {context.cursor.moment, context.pointer}),
                overlay.at.anchor != Anchor::pointer);
  builder.box(overlay.size, overlay.rotation);
  moveOntoStage(gizmo, own, stage);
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
