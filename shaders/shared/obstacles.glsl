// Obstacles test the whole of a tick's path, so no speed carries a particle through one.

#pragma once

#include "shared/body.glsl"
#include "shared/random.glsl"

// The gap left between a particle and a surface, far wider than any rounding error.
const float skin = 0.02f;

struct Contact {
  Bool hit;
  Bool startedInside;
  Vec2 normal;
  Float surface;  // The contact plane is where normal·point equals this.
};

Float signOf(Float x) { return select(x < 0.0f, Float(-1.0f), Float(1.0f)); }

// A path misses a box when one of three axes separates them: x, y, or the path's own normal.
Contact intersectBox(vec2 halfSize, Vec2 from, Vec2 to) {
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
  contact.normal = select(acrossX, Vec2(side.x, 0.0f), Vec2(0.0f, side.y));
  contact.surface = select(acrossX, Float(halfSize.x), Float(halfSize.y));
  return contact;
}

Contact intersectCircle(float radius, Vec2 from, Vec2 to) {
  precise Vec2 path = to - from;
  Vec2 heading = exactNormalize(path);
  Float approach = -exactDot(from, heading);
  Float miss = exactDot(from, perpendicular(heading));
  precise Float squared = Float(radius) * radius;
  precise Float halfChordSquared = squared - miss * miss;
  precise Float toEntry = approach - exactSqrt(max(halfChordSquared, 0.0f));
  precise Vec2 entry = from + heading * max(toEntry, 0.0f);

  Contact contact;
  contact.startedInside = exactDot(from, from) < squared;
  contact.hit = contact.startedInside ||
                (halfChordSquared > 0.0f && approach > 0.0f && toEntry < exactDot(path, heading));
  contact.normal = select(exactDot(entry, entry) > 1e-8f, exactNormalize(entry), Vec2(0.0f, -1.0f));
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
  contact.normal = select(acrossX, Vec2(-signOf(to.x), 0.0f), Vec2(0.0f, -signOf(to.y)));
  contact.surface = -select(acrossX, Float(halfSize.x), Float(halfSize.y));
  return contact;
}

Contact intersect(IN(Obstacle) obstacle, Vec2 from, Vec2 to) {
  Vec2 axis = Vec2(obstacle.axis);
  precise Vec2 start = from - Vec2(obstacle.at);
  precise Vec2 end = to - Vec2(obstacle.at);
  if (obstacle.kind == hitWalls) {
    return intersectWalls(obstacle.halfSize, start, end);
  }
  if (obstacle.kind == hitCircle) {
    return intersectCircle(obstacle.halfSize.x, start, end);
  }
  Contact contact = intersectBox(obstacle.halfSize, unrotate(start, axis), unrotate(end, axis));
  contact.normal = rotate(contact.normal, axis);
  return contact;
}

// Projects the body onto the contact plane, which lets it slide. Coulomb friction reduces the
// tangential speed in proportion to the impact.
Body rebound(IN(Obstacle) obstacle, Contact contact, Body body) {
  Vec2 normal = contact.normal;
  Vec2 tangent = perpendicular(normal);
  precise Vec2 offset = body.position - Vec2(obstacle.at);
  precise Vec2 lifted =
      body.position + normal * (contact.surface + skin - exactDot(offset, normal));

  precise Float impact = max(-exactDot(body.velocity, normal), 0.0f) *
                         (1.0f + randomIn(obstacle.bounce, body.key, forBounce));
  Float sliding = exactDot(body.velocity, tangent);
  precise Float grip = impact * obstacle.friction;
  precise Vec2 bounced = body.velocity + normal * impact - tangent * min(max(sliding, -grip), grip);

  body.position = select(contact.hit, lifted, body.position);
  body.velocity = select(contact.hit, bounced, body.velocity);
  return body;
}

// Sliding along one obstacle can carry a body into another. In such a corner it bounces again
// and stays where it was.
Body collide(Obstacles obstacles, Vec2 from, Body body) {
  Bool touched = Bool(false);
  for (int i = 0; i < countOf(obstacles); ++i) {
    Contact contact = intersect(obstacleAt(obstacles, i), from, body.position);
    if (anyLane(contact.hit)) {
      body = rebound(obstacleAt(obstacles, i), contact, body);
      touched = touched || contact.hit;
    }
  }
  if (anyLane(touched)) {
    Vec2 to = body.position;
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

Bool isBlocked(Obstacles obstacles, Vec2 from, Vec2 to) {
  Bool blocked = Bool(false);
  for (int i = 0; i < countOf(obstacles); ++i) {
    blocked = blocked || intersect(obstacleAt(obstacles, i), from, to).hit;
  }
  return blocked;
}
