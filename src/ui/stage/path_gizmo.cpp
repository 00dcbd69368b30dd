#include "ui/stage/path_gizmo.hpp"

#include <fmt/format.h>

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace spindrift::ui {

namespace {

glm::dvec2 onStagePixel(glm::dvec2 point) {
  return glm::clamp(glm::round(point), -maxDistance, maxDistance);
}

/// One of the two handles of the way to `key`.
struct Bend {
  std::size_t key;
  bool arriving;

  [[nodiscard]] std::size_t anchor() const { return arriving ? key : key - 1; }
  [[nodiscard]] bool existsIn(const Track& track) const {
    return key > 0 && key < track.keys.size() && track.keys[key].ease != Ease::step;
  }
  /// The handle on the other side of the same key.
  [[nodiscard]] Bend opposite() const { return {arriving ? key + 1 : key - 1, !arriving}; }

  [[nodiscard]] glm::dvec2 offsetIn(const Track& track) const {
    const BezierHandles handles = pathHandlesOf(track.keys, key);
    return arriving ? handles.arriving : handles.leaving;
  }

  /// A handle of no length would hide under its key, so it shows in the direction of the path.
  [[nodiscard]] glm::dvec2 shownIn(const Track& track) const {
    const Bend far{key, !arriving};
    const glm::dvec2 toFar =
        glm::dvec2(track.keys[far.anchor()].value - track.keys[anchor()].value) +
        far.offsetIn(track);
    return glm::length(offsetIn(track)) >= 1 ? offsetIn(track) : toFar / 3.0;
  }

  void setIn(Track& track, glm::dvec2 offset) const {
    BezierHandles handles = pathHandlesOf(track.keys, key);
    (arriving ? handles.arriving : handles.leaving) = offset;
    track.keys[key].path = {onStagePixel(handles.leaving), onStagePixel(handles.arriving)};
  }
};

/// Gives a way that has not been bent the handles that it shows. A curve stops at a key whose
/// handle has no length, so from now on its ease does that.
void fixHandles(Track& track, std::size_t place) {
  Key& key = track.keys[place];
  const Bend leaving{place, false};
  const Bend arriving{place, true};
  const bool startsAtRest = glm::length(leaving.offsetIn(track)) < 1;
  const bool endsAtRest = glm::length(arriving.offsetIn(track)) < 1;
  if (key.path || key.ease != Ease::curve || (!startsAtRest && !endsAtRest)) {
    return;
  }
  key.path = {onStagePixel(leaving.shownIn(track)), onStagePixel(arriving.shownIn(track))};
  key.ease = Ease::bezier;
  key.handles = {{0.33F, startsAtRest ? 0 : 0.33F}, {0.67F, endsAtRest ? 1 : 0.67F}};
}

/// A path that is smooth at the key stays so, unless the handle moves `alone`.
void moveBend(Track& track, Bend bend, glm::dvec2 offset, bool alone) {
  constexpr double nearlyStraight = -0.995;
  const Bend other = bend.opposite();
  fixHandles(track, bend.key);
  if (!alone && other.existsIn(track) && glm::length(offset) > 0) {
    const double reach = glm::length(other.offsetIn(track));
    if (glm::dot(bend.offsetIn(track), other.offsetIn(track)) <
        nearlyStraight * reach * glm::length(bend.offsetIn(track))) {
      fixHandles(track, other.key);
      other.setIn(track, -glm::normalize(offset) * reach);
    }
  }
  bend.setIn(track, offset);
}

void addBend(Gizmo& gizmo, const Path& path, Bend bend, bool alone) {
  Track& track = path.track;
  const glm::dvec3 anchor = path.onStage(track.keys[bend.anchor()].value);
  const glm::dvec3 at = anchor + glm::dvec3(bend.shownIn(track), 0);
  if (at != anchor) {
    gizmo.strokes.push_back({Stroke::Look::outline, {anchor, at}});
    gizmo.handles.push_back(
        {fmt::format("bend {} key {}", bend.arriving ? "before" : "after", bend.anchor()),
         Handle::Look::bend, at, [&track, bend, anchor, alone](glm::dvec3 to) {
           moveBend(track, bend, to - anchor, alone);
         }});
  }
}

void addKeyHandle(Gizmo& gizmo, const Path& path, std::size_t key) {
  const auto move = [path, key](glm::dvec3 to) {
    Value& value = path.track.keys[key].value;
    const glm::dvec3 offset = glm::clamp(glm::round(to - path.origin), -maxDistance, maxDistance);
    value = {offset.x, offset.y, path.inDepth ? offset.z : value.z, 0};
    path.track.value = path.track.keys.front().value;
  };
  gizmo.handles.push_back({fmt::format("key {}", key), Handle::Look::key,
                           path.onStage(path.track.keys[key].value), move, false,
                           dragNormal(path.inDepth)});
}

}  // namespace

void addPath(Gizmo& gizmo, const Path& path, const GizmoContext& context) {
  const Track& track = path.track;
  constexpr std::size_t mostPoints = 512;
  constexpr std::size_t mostKeyHandles = 100;
  constexpr std::size_t bendsEachWay = 4;
  const std::vector<Key>& keys = track.keys;
  const Moment& moment = context.cursor.moment;
  const bool hasHandles = keys.size() <= mostKeyHandles;
  std::vector<glm::dvec3> points;
  for (std::size_t i = 0; track.wave && i <= mostPoints / 2; ++i) {
    const double span = std::max(track.wave->period.x, track.wave->period.y);
    const double share = static_cast<double>(i) * 2 / mostPoints - 0.5;
    points.push_back(path.onStage(valueAt(track, {moment.seconds + span * share, moment.loop})));
  }
  // A long path shows only the keys around the playhead, and only the nearest can be bent.
  const std::size_t now = keysBetween(track, 0, context.cursor.timeIn(track)).second;
  const std::size_t first = now - std::min(now, mostPoints / 2);
  for (std::size_t i = first; i < std::min(first + mostPoints, keys.size()); ++i) {
    const bool curved = keys[i].path || keys[i].ease == Ease::curve || keys[i].ease == Ease::bezier;
    const int pieces = i == first || !curved ? 1 : hasHandles ? 24 : 2;
    for (int piece = 1; piece < pieces; ++piece) {
      const double at = std::lerp(keys[i - 1].at, keys[i].at, 1.0 * piece / pieces);
      points.push_back(path.onStage(valueAt(track, {at})));
    }
    points.push_back(path.onStage(keys[i].value));
    if (hasHandles) {
      addKeyHandle(gizmo, path, i);
    }
  }
  gizmo.strokes.push_back({Stroke::Look::path, std::move(points)});
  for (std::size_t key = now - std::min(now, bendsEachWay); hasHandles && key <= now + bendsEachWay;
       ++key) {
    for (const Bend bend : {Bend{key, false}, Bend{key, true}}) {
      if (bend.existsIn(track)) {
        addBend(gizmo, path, bend, context.wholePaths);
      }
    }
  }
}

}  // namespace spindrift::ui
