#pragma once

#include <glm/mat3x3.hpp>

#include "ui/stage/gizmos.hpp"

namespace spindrift::ui {

/// Adds handles and strokes to a gizmo. Shapes lie in a plane through the position given to
/// place().
class GizmoBuilder {
 public:
  /// `sections` give the limits of the values. With `inDepth`, positions have a z.
  GizmoBuilder(Gizmo& gizmo, std::vector<Section> sections, const GizmoContext& context,
               bool inDepth = false)
      : gizmo_(gizmo), sections_(std::move(sections)), context_(context), inDepth_(inDepth) {}

  /// `at` is the place's current position on the stage.
  void place(Place& place, glm::dvec3 at, bool draggable = true);
  /// Tilts and turns the plane of the shapes that follow.
  void orient(const Track& tilt, const Track& turn);

  void radius(const char* name, Track& track, double degrees,
              Stroke::Look look = Stroke::Look::shape);
  void sphere(Track& track);
  void box(Track& size, Track& rotation, double depth = 0);
  void line(Track& length, Track& rotation);
  /// A patch of an endless plane.
  void floor(Track& rotation);
  /// An arrow that sets the middle of a range of angles, and an arc that sets its spread.
  void fan(Range& angle, glm::dvec2 from);
  /// An arrow for a uniform vector. Its length goes as the square root of the magnitude.
  void arrow(const std::string& name, Track& track, glm::dvec2 from);

 private:
  /// Looks up a value's limits in the parameter table.
  [[nodiscard]] Spec specOf(const void* value) const;
  [[nodiscard]] double numberOf(const Track& track) const {
    return numberAt(track, context_.cursor.moment);
  }
  /// `move` gets the handle's offset from the centre, in the plane.
  void addHandle(const std::string& name, glm::dvec2 offset,
                 const std::function<void(glm::dvec2)>& move, bool setsKey);
  /// `valueFor` maps that offset to the track's value.
  void addHandle(const std::string& name, Track& track, glm::dvec2 offset,
                 const std::function<Value(glm::dvec2)>& valueFor);
  /// The lever starts at distance `edge` from the centre, at `side` degrees from the shape's axis.
  void rotationLever(Track& rotation, double side, double edge);
  void outline(const std::vector<glm::dvec2>& points, Stroke::Look look, double z = 0);
  void outlineInDepth(std::vector<glm::dvec3> points, Stroke::Look look);

  Gizmo& gizmo_;
  std::vector<Section> sections_;
  const GizmoContext& context_;
  bool inDepth_;
  glm::dvec3 center_{};
  glm::dmat3 axes_{1};
};

}  // namespace spindrift::ui
