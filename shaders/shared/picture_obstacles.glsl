// Image and text obstacles, which are signed distance fields. A path is sphere traced: each step is
// shorter than the distance to the surface, so no speed carries a particle through a thin stroke.
// In 3D, a picture reaches through all depths.

#pragma once

#include "shared/obstacles.glsl"

// The most by which a lookup overestimates a distance, in texels.
const float distanceError = 0.5f;

struct Nearest {
  Float distance;  // Negative inside the solid.
  Vec2 normal;
};

Vec2 inTexels(IN(PictureObstacle) picture, vec2 at, vec2 axis, Vec2 position) {
  precise Vec2 offset = position - Vec2(at);
  precise Vec2 point =
      unrotate(offset, Vec2(axis)) + Vec2(float(picture.width), float(picture.height)) * 0.5f;
  return point;
}

// Converts a vector from texels to stage pixels.
Vec2 fromTexels(IN(PictureObstacle) picture, Vec2 vector) {
  precise Vec2 scaled = rotate(vector, Vec2(picture.axis)) * picture.texelSize * picture.texelSize;
  return scaled;
}

// How far the picture's own point at `position` has moved during this tick.
Vec2 pictureTravel(IN(PictureObstacle) picture, Vec2 position) {
  precise Vec2 slip = inTexels(picture, picture.atBefore, picture.axisBefore, position) -
                      inTexels(picture, picture.at, picture.axis, position);
  return fromTexels(picture, slip);
}

// A texel holds its distance in 16 bits and its normal in two bytes. Extending the distance along
// that normal takes one lookup, where interpolation would take four.
Nearest nearestSurface(Obstacles obstacles, IN(PictureObstacle) picture, Vec2 point) {
  precise Vec2 last = Vec2(float(picture.width), float(picture.height)) - 0.5f;
  Vec2 within = Vec2(min(max(point.x, 0.0f), last.x), min(max(point.y, 0.0f), last.y));
  Int column = Int(within.x);
  Int row = Int(within.y);
  Uint word = distanceWord(obstacles, Uint(row * picture.width + column + picture.first));
  precise Vec2 normal =
      Vec2(Float(Int(word << 24u) >> 24), Float(Int(word << 16u) >> 24)) * 0.00787401575f;
  precise Vec2 fromCenter = within - Vec2(Float(column), Float(row)) - 0.5f;
  precise Float near =
      Float(Int(word) >> 16) * (1.0f / distanceSteps) + exactDot(normal, fromCenter);
  precise Float beyond = max(abs(point.x - within.x), abs(point.y - within.y));
  precise Float least = beyond + float(distanceMargin - 1);
  precise Float signedDistance = select(beyond > 0.0f, max(near, least), near) * picture.side;
  precise Vec2 outward = normal * picture.side;
  Nearest nearest;
  nearest.distance = signedDistance;
  nearest.normal = outward;
  return nearest;
}

// Whether any part of a straight path lies in the solid.
Bool meetsPicture(Obstacles obstacles, IN(PictureObstacle) picture, Vec2 from, Vec2 to) {
  Bool meets = Bool(false);
  if (picture.width == 0) {
    return meets;
  }
  Vec2 start = inTexels(picture, picture.at, picture.axis, from);
  precise Vec2 path = inTexels(picture, picture.at, picture.axis, to) - start;
  Vec2 heading = exactNormalize(path);
  Float whole = exactDot(path, heading);
  precise Float gone = Float(0.0f);
  Bool tracing = Bool(true);
  for (int i = 0; i < picture.mostSteps && anyLane(tracing); ++i) {
    precise Vec2 point = start + heading * gone;
    Float distance = nearestSurface(obstacles, picture, point).distance;
    meets = meets || (tracing && distance < distanceError);
    gone = gone + max(distance, distanceError);
    tracing = tracing && !meets && gone < whole;
  }
  return meets || tracing;
}

// A velocity or a path after it meets a surface, with Coulomb friction.
Vec2 deflected(Vec2 motion, Vec2 normal, Float bounce, float friction) {
  Vec2 tangent = perpendicular(normal);
  precise Float impact = max(-exactDot(motion, normal), 0.0f) * (1.0f + bounce);
  precise Float grip = impact * friction;
  precise Vec2 result =
      motion + normal * impact - tangent * min(max(exactDot(motion, tangent), -grip), grip);
  return result;
}

// The path is traced in the picture's own frame, so a picture that moves sweeps particles along.
// Friction acts on the rest of the path too, which lets a particle come to rest on a slope.
Body collideWithPicture(Obstacles obstacles, IN(PictureObstacle) picture, Vec2 from, Body body) {
  Vec2 goal = inTexels(picture, picture.at, picture.axis, planar(body.position));
  precise Vec2 point = inTexels(picture, picture.atBefore, picture.axisBefore, from);
  precise Vec2 rest = goal - point;
  Bool tracing = Bool(true);
  Bool touched = Bool(false);
  for (int i = 0; i < picture.mostSteps && anyLane(tracing); ++i) {
    Nearest nearest = nearestSurface(obstacles, picture, point);
    precise Float depth = picture.skin - nearest.distance;
    Bool touches = tracing && depth > -distanceError;
    if (anyLane(touches)) {
      Vec2 normal = exactNormalize(nearest.normal);
      Float bounce = randomIn(picture.bounce, body.key, forBounce);
      precise Vec2 onStage = rotate(normal, Vec2(picture.axis)) * picture.texelSize;
      precise Vec2 carried = pictureTravel(picture, from) * reciprocal(Float(body.dt));
      precise Vec2 relative = planar(body.velocity) - carried;
      precise Vec2 velocity = deflected(relative, onStage, bounce, picture.friction) + carried;
      precise Vec2 lifted = point + normal * max(depth, 0.0f);
      body.velocity = select(touches, withDepth(velocity, depthOf(body.velocity)), body.velocity);
      rest = select(touches, deflected(rest, normal, bounce, picture.friction), rest);
      point = select(touches, lifted, point);
      touched = touched || touches;
    }
    precise Float reach = max(nearest.distance, picture.skin) - distanceError;
    precise Float share = reach * roughInverseSqrt(max(exactDot(rest, rest), 1e-6f));
    precise Vec2 step = rest * select(tracing, min(share, 1.0f), Float(0.0f));
    point = point + step;
    rest = rest - step;
    tracing = tracing && share < 1.0f;
  }
  precise Vec2 shortfall = point - goal;
  precise Vec2 position = planar(body.position) + fromTexels(picture, shortfall);
  body.position =
      select(touched || tracing, withDepth(position, depthOf(body.position)), body.position);
  return body;
}

// Whether a straight path meets any obstacle but the picture at `skipped`.
Bool isBlockedByAny(Obstacles obstacles, int skipped, Vec from, Vec to) {
  Bool blocked = isBlocked(obstacles, from, to);
  for (int i = 0; i < pictureCountOf(obstacles); ++i) {
    if (i != skipped) {
      blocked =
          blocked || meetsPicture(obstacles, pictureAt(obstacles, i), planar(from), planar(to));
    }
  }
  return blocked;
}

// A body that one picture deflects into another obstacle stays where it was. One that was in that
// obstacle already is free to leave it.
Body collideWithPictures(Obstacles obstacles, Vec from, Body body) {
  for (int i = 0; i < pictureCountOf(obstacles); ++i) {
    if (pictureAt(obstacles, i).width != 0) {
      Vec goal = body.position;
      body = collideWithPicture(obstacles, pictureAt(obstacles, i), planar(from), body);
      Bool diverted = body.position.x != goal.x || body.position.y != goal.y;
      if (countOf(obstacles) + pictureCountOf(obstacles) > 1 && anyLane(diverted)) {
        Bool cornered = diverted && isBlockedByAny(obstacles, i, from, body.position) &&
                        !isBlockedByAny(obstacles, i, from, from);
        body.position = select(cornered, from, body.position);
      }
    }
  }
  return body;
}
