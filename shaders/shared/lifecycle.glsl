// One particle through one tick: move, age, die, be born.
//
// The backend supplies `form`, `ticks`, sitePlace(), and applyForces(), which calls the layer's
// forces in order.

Uint siteNumber(Uint slot, Uint key) { return form.sitesByKey != 0 ? key : slot; }

Uint siteIndex(int t, Uint slot, Uint key) {
  return siteNumber(slot, key) & ((1u << ticks[t].emitter.siteBits) - 1u);
}

Vec2 pointInShape(int t, Uint slot, Uint key) {
  if (form.emitter == emitLine || form.emitter == emitBox) {
    return pointInBox(ticks[t].emitter, key);
  }
  if (form.emitter == emitDisc) {
    return pointInDisc(ticks[t].emitter, key);
  }
  if (form.emitter == emitRing) {
    return pointOnRing(ticks[t].emitter, key);
  }
  if (form.emitter == emitSpiral) {
    return pointOnSpiral(ticks[t].emitter, key);
  }
  if (form.emitter == emitImage || form.emitter == emitText) {
    return pointInImage(ticks[t].emitter, sitePlace(siteIndex(t, slot, key)),
                        siteNumber(slot, key) >> ticks[t].emitter.siteBits);
  }
  return Vec2(0.0f);
}

Vec2 birthOffset(int t, Uint slot, Uint key) {
  Uint placeKey = form.clumps != 0 ? clumpKey(ticks[t].emitter, key) : key;
  precise Vec2 offset = rotate(pointInShape(t, slot, placeKey), Vec2(ticks[t].emitter.axis));
  if (form.scatters != 0) {
    offset = offset + scatterOffset(ticks[t].emitter, key);
  }
  return offset;
}

Vec2 homeOf(int t, Uint slot, Uint key) {
  precise Vec2 home = Vec2(ticks[t].emitter.at) + birthOffset(t, slot, key);
  return home;
}

Vec2 spiralPosition(int t, Particle p) {
  precise Float turns = draw(ticks[t].emitter.angle, p.key, forAngle) +
                        draw(ticks[t].motion.angularSpeed, p.key, forOrbit) * Float(max(p.age, 0));
  Float radius = lerp(draw(ticks[t].motion.startRadius, p.key, forStartRadius),
                      draw(ticks[t].motion.endRadius, p.key, forEndRadius), lifeSpent(p));
  precise Vec2 position = Vec2(ticks[t].motion.center) + direction(turns) * radius;
  return position;
}

// x takes the new y, which closes the orbit; plain Euler steps would spiral outwards.
Vec2 orbitPosition(int t, Particle p) {
  precise Float w = draw(ticks[t].motion.angularSpeed, p.key, forOrbit) * tau;
  precise Float y = p.position.y + w * (p.position.x - ticks[t].motion.center.x);
  precise Float x = p.position.x - w * (y - ticks[t].motion.center.y);
  return Vec2(x, y);
}

Vec2 placed(Vec2 position) {
  Vec2 settled = settle(position);
  return form.snaps != 0 ? Vec2(wholePart(settled.x), wholePart(settled.y)) : settled;
}

// Sliding along one obstacle can carry a body into another. In such a corner it bounces again
// and stays where it was.
Body collide(int t, Vec2 from, Body body) {
  Bool touched = Bool(false);
  for (int i = 0; i < form.obstacleCount; ++i) {
    Contact contact = touch(ticks[t].obstacles[i], from, body.position);
    if (anyLane(contact.hit)) {
      body = rebound(ticks[t].obstacles[i], contact, body);
      touched = touched || contact.hit;
    }
  }
  if (anyLane(touched)) {
    Vec2 to = body.position;
    Bool cornered = Bool(false);
    for (int i = 0; i < form.obstacleCount; ++i) {
      Contact contact = touch(ticks[t].obstacles[i], from, to);
      contact.hit = contact.hit && touched;
      body = rebound(ticks[t].obstacles[i], contact, body);
      cornered = cornered || (contact.hit && !contact.startedInside);
    }
    body.position = select(cornered, from, body.position);
  }
  return body;
}

Bool isBlocked(int t, Vec2 from, Vec2 to) {
  Bool blocked = Bool(false);
  for (int i = 0; i < form.obstacleCount; ++i) {
    blocked = blocked || touch(ticks[t].obstacles[i], from, to).hit;
  }
  return blocked;
}

Body drift(Body body) {
  precise Vec2 position = body.position + body.velocity * body.dt;
  body.position = placed(position);
  return body;
}

Particle moveFreely(int t, Uint slot, Particle p) {
  Body body;
  body.position = p.position;
  body.velocity = p.velocity;
  body.home = form.needsHome != 0 ? homeOf(t, slot, p.key) : p.position;
  body.key = p.key;
  body.dt = ticks[t].motion.dt;
  if (form.movesFirst != 0) {
    body = drift(body);
  }
  body.velocity = settle(applyForces(t, body));
  if (form.movesFirst == 0) {
    body = drift(body);
  }
  if (form.obstacleCount > 0) {
    body = collide(t, p.position, body);
    body.position = settle(body.position);
    body.velocity = settle(body.velocity);
  }
  p.position = body.position;
  p.velocity = body.velocity;
  return p;
}

// These motions set the position, and the velocity reports the step that they took.
Particle moveDirectly(int t, Uint slot, Particle p) {
  Vec2 position = placed(form.motion == moveOrbit    ? orbitPosition(t, p)
                         : form.motion == moveSpiral ? spiralPosition(t, p)
                                                     : homeOf(t, slot, p.key));
  precise Vec2 velocity = (position - p.position) * ticks[t].motion.tickRate;
  p.position = position;
  p.velocity = settle(velocity);
  return p;
}

// One tick of motion, with no wrap, death or birth: all that a frame between ticks may show.
Particle move(int t, Uint slot, Particle p) {
  p.age = select(p.age < maxAge, p.age + 1, p.life);
  p.travel = Vec2(0.0f);
  Particle moved = form.motion == moveFree ? moveFreely(t, slot, p) : moveDirectly(t, slot, p);
  precise Vec2 travel = moved.position - p.position;
  moved.travel = travel;
  return form.release != releaseNone ? select(p.age > 0, moved, p) : moved;
}

Vec2 wrapped(int t, Vec2 position) {
  precise Vec2 laps = position * Vec2(ticks[t].motion.inverseStage);
  precise Vec2 within =
      position - Vec2(roundDown(laps.x), roundDown(laps.y)) * Vec2(ticks[t].motion.stage);
  return settle(within);
}

// A particle outside the stage that is heading for it has not left.
Bool isLost(int t, Particle p) {
  precise Vec2 middle = Vec2(ticks[t].motion.stage) * 0.5f;
  precise Vec2 offset = p.position - middle;
  precise Vec2 bound = middle + ticks[t].motion.margin;
  precise Vec2 outward = offset * p.velocity;
  return p.position.y > ticks[t].motion.floorLevel ||
         (abs(offset.x) > bound.x && outward.x >= 0.0f) ||
         (abs(offset.y) > bound.y && outward.y >= 0.0f);
}

// `headStart` is how much of the tick has passed since the birth.
Particle newborn(int t, Uint slot, Float headStart) {
  Uint key = birthKey(ticks[t].births, slot);
  Vec2 offset = birthOffset(t, slot, key);
  Vec2 heading = direction(draw(ticks[t].emitter.angle, key, forAngle));
  if (form.aimsOutward != 0) {
    heading = select(inner(offset, offset) > 1e-8f, rotate(heading, unit(offset)), heading);
  }
  precise Vec2 velocity = heading * draw(ticks[t].emitter.speed, key, forSpeed);
  if (form.addsVelocity != 0) {
    velocity = velocity + Vec2(draw(ticks[t].emitter.velocityX, key, forVelocityX),
                               draw(ticks[t].emitter.velocityY, key, forVelocityY));
  }
  precise Vec2 position =
      lerp(Vec2(ticks[t].emitter.at), Vec2(ticks[t].emitter.before), headStart) + offset;
  if (form.release == releaseNone && form.motion == moveFree) {
    precise Vec2 ahead = position + velocity * (headStart * ticks[t].motion.dt);
    position = select(isBlocked(t, position, ahead), position, ahead);
  }
  precise Float life = draw(ticks[t].emitter.life, key, forLife) + 0.5f;

  Particle p = unpackParticle(position, settle(velocity), key, Uint(max(Int(life), 1)));
  if (form.release != releaseNone) {
    p.age = -releaseDelay(ticks[t].emitter, form.release, offset, key);
  }
  p.position = placed(form.motion == moveSpiral ? spiralPosition(t, p) : position);
  p.life = select(random(key, forFlow) < ticks[t].births.flow, p.life, Int(0));
  return p;
}

// The age at which a particle ends no later than its slot's next turn, even after rounding.
Int midlifeAge(int t, Uint slot, Particle p) {
  precise Float left = fraction(phaseInWindow(ticks[t].births, slot) - ticks[t].births.width) *
                       0.999999f * Float(p.life);
  return p.life - 1 - Int(left);
}

Bool isFilled(int t, Uint slot) {
  return slot >= ticks[t].births.fresh && Bool(ticks[t].births.fill != fillNone);
}

struct Fate {
  Particle survivor;  // Its life is 0 if it has died.
  Bool reborn;
};

Fate fateOf(int t, Uint slot, Particle p) {
  Bool wasAlive = isAlive(p) && slot < ticks[t].births.fresh;
  Bool alive = wasAlive;
  if (anyLane(wasAlive)) {
    p = move(t, slot, p);
    if (form.wraps != 0) {
      p.position = wrapped(t, p.position);
    }
    if (form.diesOfAge != 0) {
      alive = alive && p.age < p.life;
    }
    if (form.diesOfPlace != 0) {
      alive = alive && !isLost(t, p);
    }
  }
  p.life = select(alive, p.life, Int(0));

  Fate fate;
  fate.survivor = p;
  fate.reborn = Bool(false);
  if (anyLane(!alive)) {
    fate.reborn = !alive && (takesTurn(ticks[t].births, slot) || isFilled(t, slot) ||
                             (wasAlive && Bool(ticks[t].births.onDeath != 0)));
  }
  return fate;
}

// The next particle of a slot. One born out of turn takes its head start from the last one's key.
Particle successor(int t, Uint slot, Uint lastKey) {
  Uint lead = ticks[t].births.width - 1u - phaseInWindow(ticks[t].births, slot);
  precise Float inTurn =
      (Float(Int(lead >> 1u)) * 2.0f + Float(Int(lead & 1u))) * ticks[t].births.headStart;
  Float outOfTurn = select(!isFilled(t, slot) && Bool(ticks[t].births.headStart != 0.0f),
                           fraction(lastKey), Float(0.0f));
  Particle child = newborn(t, slot, select(takesTurn(ticks[t].births, slot), inTurn, outOfTurn));
  if (ticks[t].births.fill == fillMidlife) {
    child.age = select(isFilled(t, slot), midlifeAge(t, slot, child), child.age);
  }
  return child;
}
