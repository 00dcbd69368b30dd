#include "ui/stage/gizmo_builder.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include "base/lists.hpp"
#include "ui/stage/path_gizmo.hpp"

namespace spindrift::ui {

namespace {

using Points = std::vector<glm::dvec2>;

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

}  // namespace

void GizmoBuilder::place(Place& place, glm::dvec3 at, bool draggable) {
  constexpr Spec limits{"", "", -maxDistance, maxDistance, "", Arity::point};
  const KeyCursor cursor = context_.cursor;
  Track& track = place.offset;
  const glm::dvec3 origin = at - glm::dvec3(valueAt(track, cursor.moment));
  center_ = {at.x, at.y, inDepth_ ? at.z : 0};
  if (!draggable) {
    return;
  }
  const bool whole = context_.wholePaths;
  const auto move = [=, &track, inDepth = inDepth_](glm::dvec3 to) {
    const Value now = valueAt(track, cursor.moment);
    Value wanted(glm::round(to - origin), 0);
    wanted.z = inDepth ? wanted.z : now.z;
    whole ? shiftValues(track, limits, glm::round(wanted - now))
          : setValue(track, limits, cursor, wanted);
  };
  gizmo_.handles.push_back({"position", Handle::Look::ring, center_, move,
                            !whole && !track.keys.empty(), dragNormal(inDepth_)});
  if (track.animated() && place.leash == 0 && gizmo_.otherLayer.empty()) {
    addPath(gizmo_, {track, origin, inDepth_}, context_);
  }
}

void GizmoBuilder::orient(const Track& tilt, const Track& turn) {
  const glm::dvec4 q = orientationOf(tilt, turn, context_.cursor.moment);
  axes_ = inDepth_ ? glm::mat3_cast(glm::dquat(q.w, q.x, q.y, q.z)) : axes_;
}

void GizmoBuilder::radius(const char* name, Track& track, double degrees, Stroke::Look look) {
  outline(arc({}, numberOf(track), 0, 360), look);
  addHandle(name, track, directionOf(degrees) * numberOf(track),
            [](glm::dvec2 to) { return Value(std::round(glm::length(to)), 0, 0, 0); });
}

void GizmoBuilder::sphere(Track& track) {
  radius("radius", track, 20);
  for (int axis = 0; axis < 2 && inDepth_; ++axis) {
    const auto upright = [axis](glm::dvec2 p) {
      return axis == 0 ? glm::dvec3(p.x, 0, p.y) : glm::dvec3(0, p.x, p.y);
    };
    outlineInDepth(vectorOf<glm::dvec3>(arc({}, numberOf(track), 0, 360), upright),
                   Stroke::Look::shape);
  }
}

void GizmoBuilder::box(Track& size, Track& rotation, double depth) {
  const Value extent = valueAt(size, context_.cursor.moment);
  const glm::dvec2 along = directionOf(numberOf(rotation));
  const glm::dvec2 across = directionOf(numberOf(rotation) + 90);
  const auto corner = [&](double x, double y) {
    return (along * extent.x * x + across * extent.y * y) / 2.0;
  };
  const Points corners{corner(1, 1), corner(1, -1), corner(-1, -1), corner(-1, 1), corner(1, 1)};
  const double half = inDepth_ ? depth / 2 : 0;
  outline(corners, Stroke::Look::shape, -half);
  if (half > 0) {
    outline(corners, Stroke::Look::shape, half);
    for (const glm::dvec2 each : std::span(corners).first(4)) {
      outlineInDepth({{each, -half}, {each, half}}, Stroke::Look::shape);
    }
  }
  addHandle("size", size, corner(1, 1), [=](glm::dvec2 to) {
    return Value(glm::round(glm::abs(glm::dvec2(glm::dot(to, along), glm::dot(to, across))) * 2.0),
                 extent.z, 0);
  });
  rotationLever(rotation, -90, extent.y / 2);
}

void GizmoBuilder::line(Track& length, Track& rotation) {
  const glm::dvec2 along = directionOf(numberOf(rotation));
  const double half = numberOf(length) / 2;
  outline({along * half, -along * half}, Stroke::Look::shape);
  addHandle("length", length, along * half, [=](glm::dvec2 to) {
    return Value(std::round(std::abs(glm::dot(to, along)) * 2), 0, 0, 0);
  });
  rotationLever(rotation, 180, half);
}

void GizmoBuilder::floor(Track& rotation) {
  const double half = context_.em * 12;
  const glm::dvec2 end = directionOf(numberOf(rotation)) * half;
  const double z = inDepth_ ? half : 0;
  outlineInDepth({{end, z}, {end, -z}, {-end, -z}, {-end, z}, {end, z}}, Stroke::Look::shape);
  rotationLever(rotation, -90, context_.em);
}

void GizmoBuilder::fan(Range& angle, glm::dvec2 from) {
  const double least = numberOf(angle.min);
  const double most = numberOf(angle.max);
  const double middle = (least + most) / 2;
  const double half = std::min(std::abs(most - least) / 2, 180.0);
  const double reach = context_.em * 3.4;
  const auto setEnds = [&angle, spec = specOf(&angle), cursor = context_.cursor](double low,
                                                                                 double high) {
    setValue(angle.min, spec, cursor, {low, 0, 0, 0});
    setValue(angle.max, spec, cursor, {high, 0, 0, 0});
  };
  const bool keyed = !angle.min.keys.empty() || !angle.max.keys.empty();
  const glm::dvec2 tip = from + directionOf(middle) * reach * 1.4;
  outline({from, tip}, Stroke::Look::arrow);
  outline(arc(from, reach, middle - half, middle + half), Stroke::Look::outline);
  const auto aim = [=](glm::dvec2 to) {
    const double turn = std::trunc(turnTo(to - from, middle));
    setEnds(least + turn, most + turn);
  };
  const auto widen = [=](glm::dvec2 to) {
    const double spread = std::round(std::abs(turnTo(to - from, middle)));
    setEnds(middle - spread, middle + spread);
  };
  addHandle("direction", tip, aim, keyed);
  addHandle("spread", from + directionOf(middle + half) * reach, widen, keyed);
}

void GizmoBuilder::arrow(const std::string& name, Track& track, glm::dvec2 from) {
  const double unit = context_.em / 4;
  const KeyCursor cursor = context_.cursor;
  const Value now = valueAt(track, cursor.moment);
  const glm::dvec3 vector(now.x, now.y, inDepth_ ? now.z : 0);
  const glm::dvec3 start(from, 0);
  const glm::dvec3 tip = start + vector / std::sqrt(std::max(glm::length(vector), 1e-9)) * unit;
  const auto move = [=, &track, spec = specOf(&track), inDepth = inDepth_](glm::dvec3 to) {
    const glm::dvec3 wanted = glm::round((to - start) * glm::length(to - start) / (unit * unit));
    setValue(track, spec, cursor, {wanted.x, wanted.y, inDepth ? wanted.z : now.z, 0});
  };
  gizmo_.strokes.push_back({Stroke::Look::arrow, {start, tip}});
  gizmo_.handles.push_back(
      {name, Handle::Look::dot, tip, move, !track.keys.empty(), dragNormal(inDepth_)});
}

Spec GizmoBuilder::specOf(const void* value) const {
  const auto isIt = [value]<class Form>(const Form& member) {
    if constexpr (std::is_pointer_v<Form>) {
      return member == value;
    }
    return false;
  };
  for (const Section& section : sections_) {
    for (const Property& property : section.properties) {
      if (std::visit(isIt, property.member)) {
        return property.spec;
      }
    }
  }
  return {};
}

void GizmoBuilder::addHandle(const std::string& name, glm::dvec2 offset,
                             const std::function<void(glm::dvec2)>& move, bool setsKey) {
  if (gizmo_.otherLayer.empty()) {
    gizmo_.handles.push_back(
        {name, Handle::Look::dot, center_ + axes_ * glm::dvec3(offset, 0),
         [move, center = center_, axes = axes_](glm::dvec3 to) { move((to - center) * axes); },
         setsKey, axes_[2]});
  }
}

void GizmoBuilder::addHandle(const std::string& name, Track& track, glm::dvec2 offset,
                             const std::function<Value(glm::dvec2)>& valueFor) {
  const auto move = [&track, valueFor, spec = specOf(&track), cursor = context_.cursor](
                        glm::dvec2 to) { setValue(track, spec, cursor, valueFor(to)); };
  addHandle(name, offset, move, !track.keys.empty());
}

void GizmoBuilder::rotationLever(Track& rotation, double side, double edge) {
  const double degrees = numberOf(rotation);
  const glm::dvec2 out = directionOf(degrees + side);
  outline({out * edge, out * (edge + context_.em * 1.5)}, Stroke::Look::outline);
  addHandle("rotation", rotation, out * (edge + context_.em * 1.5), [=](glm::dvec2 to) {
    return Value(std::round(degrees + turnTo(to, degrees + side)), 0, 0, 0);
  });
}

void GizmoBuilder::outline(const Points& points, Stroke::Look look, double z) {
  outlineInDepth(
      vectorOf<glm::dvec3>(points, [z](glm::dvec2 point) { return glm::dvec3(point, z); }), look);
}

void GizmoBuilder::outlineInDepth(std::vector<glm::dvec3> points, Stroke::Look look) {
  for (glm::dvec3& point : points) {
    point = center_ + axes_ * point;
  }
  gizmo_.strokes.push_back({look, std::move(points)});
}

}  // namespace spindrift::ui
