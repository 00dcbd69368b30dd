// Obstacles test the whole of a tick's path, so no speed carries a particle through one.

#pragma once

#include "shared/body.glsl"
#include "shared/random.glsl"

// The gap left between a particle and a surface, far wider than any rounding error.
const float skin = 0.02f;

struct Contact {
  Bool hit;
  Bool startedInside;
  Vec normal;
  Float surface;  // The contact plane is where normal·point equals this.
};

// A path misses a rectangle when one of three axes separates them: x, y, or the path's own normal.
Contact intersectRectangle(vec2 halfSize, Vec2 from, Vec2 to) {
  Vec2 side = Vec2(signOf(from.x), signOf(from.y));
  precise Vec2 path = to - from;
  precise Vec2 gap = from * side - Vec2(halfSize);
  precise Vec2 endGap = to * side - Vec2(halfSize);
  Vec2 extent = Vec2(abs(path.x), abs(path.y));
  Bool apart =
      (gap.x > 0.0f && endGap.x > 0.0f) || (gap.y > 0.0f && endGap.y > 0.0f) ||
      abs(exactDot(from, perpendicular(path))) > exactDot(Vec2(halfSize), Vec2(extent.y, extent.x));

  // From beyond a corner, the path enters by the face whose plane it crosses last.
  precise Vec2 arrival = gap * Vec2(extent.y, extent.x);
  Bool beyondCorner = gap.x > 0.0f && gap.y > 0.0f;
  Bool acrossX = (beyondCorner && arrival.x > arrival.y) || (!beyondCorner && gap.x > gap.y);

  Contact contact;
  contact.hit = !apart;
  contact.startedInside = gap.x <= 0.0f && gap.y <= 0.0f;
  contact.normal = withDepth(select(acrossX, Vec2(side.x, 0.0f), Vec2(0.0f, side.y)), Float(0.0f));
  contact.surface = select(acrossX, Float(halfSize.x), Float(halfSize.y));
  return contact;
}

// A path meets a box when it does so as seen along each of the three axes.
Contact intersectBox(vec4 halfSize, Vec from, Vec to) {
  Contact front = intersectRectangle(vec2(halfSize), planar(from), planar(to));
  if (dimensions == 2) {
    return front;
  }
  Contact top = intersectRectangle(vec2(halfSize.x, halfSize.z), Vec2(from.x, depthOf(from)),
                                   Vec2(to.x, depthOf(to)));
  Contact side = intersectRectangle(vec2(halfSize.y, halfSize.z), Vec2(from.y, depthOf(from)),
                                    Vec2(to.y, depthOf(to)));
  Bool acrossZ = top.normal.y != 0.0f && side.normal.y != 0.0f;
  Contact contact;
  contact.hit = front.hit && top.hit && side.hit;
  contact.startedInside = front.startedInside && top.startedInside;
  contact.normal = select(acrossZ, withDepth(Vec2(0.0f), top.normal.y), front.normal);
  contact.surface = select(acrossZ, Float(halfSize.z), front.surface);
  return contact;
}

// Everything below the plane y = 0 is solid.
Contact intersectPlane(Vec from, Vec to) {
  Contact contact;
  contact.hit = to.y > 0.0f;
  contact.startedInside = from.y > 0.0f;
  contact.normal = withDepth(Vec2(0.0f, -1.0f), Float(0.0f));
  contact.surface = 0.0f;
  return contact;
}

Contact intersectSphere(float radius, Vec from, Vec to) {
  precise Vec path = to - from;
  Vec heading = exactNormalize(path);
  Float approach = -exactDot(from, heading);
  precise Float squared = Float(radius) * radius;
  precise Float halfChordSquared = squared - offLineSquared(from, heading);
  precise Float toEntry = approach - exactSqrt(max(halfChordSquared, 0.0f));
  precise Vec entry = from + heading * max(toEntry, 0.0f);

  Contact contact;
  contact.startedInside = exactDot(from, from) < squared;
  contact.hit = contact.startedInside ||
                (halfChordSquared > 0.0f && approach > 0.0f && toEntry < exactDot(path, heading));
  contact.normal = select(exactDot(entry, entry) > 1e-8f, exactNormalize(entry),
                          withDepth(Vec2(0.0f, -1.0f), Float(0.0f)));
  contact.surface = radius;
  return contact;
}

// Walls keep particles in: the contact is with the wall that the path overshoots the most.
Contact intersectWalls(vec2 halfSize, Vec2 from, Vec2 to) {
  precise Vec2 beyond = Vec2(abs(to.x), abs(to.y)) - Vec2(halfSize);
  Bool acrossX = beyond.x > beyond.y;
  Contact contact;
  contact.hit = beyond.x > 0.0f || beyond.y > 0.0f;
  contact.startedInside = abs(from.x) > halfSize.x || abs(from.y) > halfSize.y;
  contact.normal =
      withDepth(select(acrossX, Vec2(-signOf(to.x), 0.0f), Vec2(0.0f, -signOf(to.y))), Float(0.0f));
  contact.surface = -select(acrossX, Float(halfSize.x), Float(halfSize.y));
  return contact;
}

Vec inFrameOf(IN(Obstacle) obstacle, Vec offset) {
  return unrotate(unoriented(offset, obstacle.orientation), Vec2(obstacle.axis));
}

// Walls and circles reach through all depths.
Contact intersect(IN(Obstacle) obstacle, Vec from, Vec to) {
  precise Vec start = from - Vec(obstacle.at);
  precise Vec end = to - Vec(obstacle.at);
  if (obstacle.kind == hitWalls) {
    return intersectWalls(vec2(obstacle.halfSize), planar(start), planar(end));
  }
  if (obstacle.kind == hitCircle || obstacle.kind == hitSphere) {
    Vec kept = withDepth(Vec2(1.0f), Float(obstacle.kind == hitSphere ? 1.0f : 0.0f));
    start = dimensions == 3 ? start * kept : start;
    end = dimensions == 3 ? end * kept : end;
    return intersectSphere(obstacle.halfSize.x, start, end);
  }
  Vec localStart = inFrameOf(obstacle, start);
  Vec localEnd = inFrameOf(obstacle, end);
  Contact contact = obstacle.kind == hitPlane
                        ? intersectPlane(localStart, localEnd)
                        : intersectBox(obstacle.halfSize, localStart, localEnd);
  contact.normal = oriented(rotate(contact.normal, Vec2(obstacle.axis)), obstacle.orientation);
  return contact;
}

// Projects the body onto the contact plane, which lets it slide. Coulomb friction reduces the
// tangential speed in proportion to the impact.
Body rebound(IN(Obstacle) obstacle, Contact contact, Body body) {
  Vec normal = contact.normal;
  Vec tangent = tangentOf(normal, body.velocity);
  precise Vec offset = body.position - Vec(obstacle.at);
  precise Vec lifted = body.position + normal * (contact.surface + skin - exactDot(offset, normal));

  precise Float impact = max(-exactDot(body.velocity, normal), 0.0f) *
                         (1.0f + randomIn(obstacle.bounce, body.key, forBounce));
  Float sliding = exactDot(body.velocity, tangent);
  precise Float grip = impact * obstacle.friction;
  precise Vec bounced = body.velocity + normal * impact - tangent * min(max(sliding, -grip), grip);

  body.position = select(contact.hit, lifted, body.position);
  body.velocity = select(contact.hit, bounced, body.velocity);
  return body;
}

// Sliding along one obstacle can carry a body into another. In such a corner it bounces again
// and stays where it was.
Body collide(Obstacles obstacles, Vec from, Body body) {
  Bool touched = Bool(false);
  for (int i = 0; i < countOf(obstacles); ++i) {
    Contact contact = intersect(obstacleAt(obstacles, i), from, body.position);
    if (anyLane(contact.hit)) {
      body = rebound(obstacleAt(obstacles, i), contact, body);
      touched = touched || contact.hit;
    }
  }
  if (anyLane(touched)) {
    Vec to = body.position;
    Bool cornered = Bool(false);
    for (int i = 0; i < countOf(obstacles); ++i) {
      Contact contact = intersect(obstacleAt(obstacles, i), from, to);
      contact.hit = contact.hit && touched;
      body = rebound(obstacleAt(obstacles, i), contact, body);
      cornered = cornered || (contact.hit && !contact.startedInside);
    }
    body.position = select(cornered, from, body.position);
  }
  return body;
}

Bool isBlocked(Obstacles obstacles, Vec from, Vec to) {
  Bool blocked = Bool(false);
  for (int i = 0; i < countOf(obstacles); ++i) {
    blocked = blocked || intersect(obstacleAt(obstacles, i), from, to).hit;
  }
  return blocked;
}
