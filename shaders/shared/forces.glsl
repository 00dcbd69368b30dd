// A force takes a body and returns its velocity one tick later. src/scene/forces.def names each
// force's parameters, and says which member of Force carries which.

struct Body {
  Vec2 position;
  Vec2 velocity;
  Vec2 home;
  Uint key;
  float dt;
};

Vec2 accelerated(Body body, Vec2 acceleration) {
  precise Vec2 velocity = body.velocity + acceleration * body.dt;
  return velocity;
}

Vec2 offsetFrom(IN(Force) force, Body body) {
  precise Vec2 offset = body.position - Vec2(force.at);
  return offset;
}

Float strengthFor(IN(Force) force, Body body) {
  if (force.strength.span == 0.0f) {
    return Float(force.strength.low);
  }
  return draw(force.strength, body.key, force.salt);
}

// The field of a soft source, 2·s·c·d / (|d|² + c²): zero at the centre, s at the core's radius c,
// and falling as 1/|d| beyond it, as gravity does in a plane.
Vec2 sourceField(IN(Force) force, Body body) {
  Vec2 offset = offsetFrom(force, body);
  precise Float softened = inner(offset, offset) + force.size * force.size;
  precise Vec2 field =
      offset * (strengthFor(force, body) * (2.0f * force.size) * roughReciprocal(softened));
  return field;
}

// A field of one strength at every distance, pointing away from the force's place.
Vec2 evenField(IN(Force) force, Body body) {
  precise Vec2 field = unit(offsetFrom(force, body)) * strengthFor(force, body);
  return field;
}

Vec2 pulledTo(Vec2 target, IN(Force) force, Body body) {
  precise Vec2 pull = (target - body.position) * strengthFor(force, body);
  return accelerated(body, pull);
}

Vec2 gravityForce(IN(Force) force, Body body) { return accelerated(body, Vec2(force.vector)); }

Vec2 frictionForce(IN(Force) force, Body body) {
  precise Vec2 velocity = body.velocity * Vec2(force.keep);
  return velocity;
}

Vec2 windForce(IN(Force) force, Body body) {
  Vec2 air = Vec2(force.vector);
  precise Vec2 velocity = air + (body.velocity - air) * force.keep.x;
  return velocity;
}

Vec2 swirlForce(IN(Force) force, Body body) {
  return accelerated(body, perpendicular(sourceField(force, body)));
}

Vec2 attractorForce(IN(Force) force, Body body) {
  return accelerated(body, -sourceField(force, body));
}

Vec2 repellerForce(IN(Force) force, Body body) {
  return accelerated(body, sourceField(force, body));
}

Vec2 radialForce(IN(Force) force, Body body) { return accelerated(body, evenField(force, body)); }

Vec2 tangentialForce(IN(Force) force, Body body) {
  return accelerated(body, perpendicular(evenField(force, body)));
}

Vec2 springForce(IN(Force) force, Body body) { return pulledTo(Vec2(force.at), force, body); }

Vec2 homeForce(IN(Force) force, Body body) { return pulledTo(body.home, force, body); }

// The curl of a noise potential has no divergence, so it stirs without gathering.
Vec2 turbulenceForce(IN(Force) force, Body body) {
  precise Vec2 point = body.position * reciprocal(Float(force.size));
  precise Float amplitude = strengthFor(force, body) * 0.34f;  // Brings the mean slope to 1.
  precise Vec2 slope = Vec2(0.0f);
  for (int octave = 0; octave < force.detail; ++octave) {
    slope = slope + noiseAt(point, force.salt + uint(octave), force.phase).slope * amplitude;
    point = point * 2.0f;
    amplitude = amplitude * 0.6f;
  }
  return accelerated(body, perpendicular(slope));
}

// Fades a force's effect from whole at its place to none at its reach, as (1 - d²/r²)².
Vec2 withinReach(IN(Force) force, Body body, Vec2 forced) {
  if (force.inverseReachSquared == 0.0f) {
    return forced;
  }
  Vec2 offset = offsetFrom(force, body);
  precise Float nearness = 1.0f - inner(offset, offset) * force.inverseReachSquared;
  precise Float weight = saturate(nearness) * nearness;
  return lerp(body.velocity, forced, weight);
}
