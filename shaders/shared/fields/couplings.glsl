// How each kind of field moves a particle, and what the particle deposits for the next tick.

#pragma once

#include "shared/fields/mesh.glsl"
#include "shared/forces.glsl"

// A random vector in a square of side `wander`, which changes at every tick.
Vec2 randomWander(IN(Coupling) coupling, IN(Body) body) {
  Uint bits = hash(body.key + coupling.seed);
  precise Vec2 offset = (Vec2(fraction(bits), fraction(bits << 16u)) - 0.5f) * coupling.wander;
  return offset;
}

Vec2 windAt(IN(Mesh) mesh, IN(Coupling) air, Vec2 position) {
  Footprint footprint = footprintOf(mesh.lattice, inCells(mesh.lattice, position));
  precise Vec2 wind = sampledVector(mesh, carryPlane, footprint) * Vec2(air.speedPerFlow);
  return wind;
}

Flow airFlow(IN(Mesh) mesh, IN(Coupling) air, IN(Body) body) {
  Flow flow = freeFlow(lerp(windAt(mesh, air, body.position), body.velocity, Float(air.kept)));
  flow.carried = randomWander(air, body);
  return flow;
}

// The air gains the momentum that drag takes from the particle. The slip is measured against the
// wind at the particle's previous position, so a passive tracer leaves the air unchanged.
void airDeposit(IN(Mesh) mesh, IN(Mesh) sums, IN(Coupling) air, IN(Particle) p, Float weight) {
  precise Vec2 before = p.position - p.velocity * air.dt;
  precise Vec2 push = (p.velocity - windAt(mesh, air, before)) * (1.0f - air.kept) -
                      Vec2(Float(0.0f), (1.0f - lifeSpent(p)) * air.heat);
  depositMotion(sums, p.position, weight, momentumOf(air, weight, push));
}

// The stage's sides and floor contain a liquid. A particle outside returns by one cell per tick.
Flow heldInTank(IN(Coupling) liquid, Vec2 position, Flow flow) {
  precise Vec2 room = Vec2(liquid.stage) - 0.05f - position;
  precise Vec2 cell = Vec2(liquid.lattice.spacing);
  precise Vec2 most = Vec2(max(room.x, -cell.x), max(room.y, -cell.y)) * liquid.tickRate;
  precise Float least = min(0.05f - position.x, cell.x) * liquid.tickRate;
  Vec2 netVelocity = travelVelocity(flow, flow.velocity);
  Vec2 held = Vec2(max(min(netVelocity.x, most.x), least), min(netVelocity.y, most.y));
  Bool sideways = held.x != netVelocity.x;
  Bool downwards = held.y != netVelocity.y;
  flow.carried =
      Vec2(select(sideways, held.x, flow.carried.x), select(downwards, held.y, flow.carried.y));
  flow.freedom = Vec2(select(sideways, Float(0.0f), flow.freedom.x),
                      select(downwards, Float(0.0f), flow.freedom.y));
  flow.velocity = Vec2(select(sideways, Float(0.0f), flow.velocity.x),
                       select(downwards, Float(0.0f), flow.velocity.y));
  return flow;
}

// FLIP: a particle keeps its own velocity plus the mesh's change in velocity, but is advected by
// the mesh. Where the mesh is dry, this blends into free flight.
Flow liquidFlow(IN(Mesh) mesh, IN(Coupling) liquid, IN(Body) body) {
  Vec2 point = inCells(mesh.lattice, body.position);
  Vec4 across =
      sampledInterleaved(mesh, transferPlane, footprintOf(mesh.lattice, inFaceGrid(point, 0)));
  Vec4 down =
      sampledInterleaved(mesh, transferPlane + 4, footprintOf(mesh.lattice, inFaceGrid(point, 1)));
  Vec2 wet = Vec2(across.x, down.x);
  Vec2 kick = Vec2(across.y, down.y);
  Vec2 carry = Vec2(across.z, down.z);
  precise Vec2 dry = Vec2(1.0f) - wet;
  precise Vec2 velocity = body.velocity * (dry + wet * liquid.kept) + Vec2(liquid.gravity) * dry +
                          kick * Vec2(liquid.speedPerFlow);
  precise Vec2 carried = carry * Vec2(liquid.speedPerFlow);
  Flow flow;
  flow.velocity = velocity;
  flow.carried = carried;
  flow.freedom = dry;
  return heldInTank(liquid, body.position, flow);
}

void liquidDeposit(IN(Mesh) sums, IN(Coupling) liquid, IN(Particle) p, Float weight) {
  Vec2 point = inCells(sums.lattice, p.position);
  Vec2 momentum = momentumOf(liquid, weight, p.velocity);
  deposit(sums, massSum, footprintOf(sums.lattice, point), weight);
  depositInterleaved(sums, faceSums, footprintOf(sums.lattice, inFaceGrid(point, 0)),
                     Vec2(weight, momentum.x));
  depositInterleaved(sums, faceSums + 2, footprintOf(sums.lattice, inFaceGrid(point, 1)),
                     Vec2(weight, momentum.y));
}

// Slime's mesh covers exactly the stage, and wraps around as its particles do.
Int wrappedWord(IN(Lattice) lattice, IN(Coupling) slime, Vec2 position) {
  precise Vec2 periods = position * Vec2(slime.inverseStage);
  precise Vec2 point =
      (periods - exactFloor(periods)) * Vec2(float(lattice.width), float(lattice.height));
  return min(Int(point.y), lattice.height - 1) * lattice.stride +
         min(Int(point.x), lattice.width - 1) + lattice.first;
}

Float smellAt(IN(Mesh) mesh, IN(Coupling) slime, Vec2 position, Vec2 reach) {
  precise Vec2 sensor = position + reach;
  return gatherCell(mesh.cells, smellPlane * mesh.lattice.planeWords,
                    wrappedWord(mesh.lattice, slime, sensor));
}

// Jones 2010: a particle turns towards the stronger side sensor. It keeps straight if the front
// sensor is the strongest, and turns to a random side if the front sensor is the weakest.
Flow slimeFlow(IN(Mesh) mesh, IN(Coupling) slime, IN(Body) body) {
  Uint bits = hash(body.key + slime.seed);
  Bool moves = exactDot(body.velocity, body.velocity) > 1e-8f;
  Vec2 heading =
      exactNormalize(select(moves, body.velocity, Vec2(triangular(bits), triangular(body.key))));
  precise Vec2 reach = heading * slime.sight;
  Vec2 sensorAngle = Vec2(slime.sensorAngle);
  Float front = smellAt(mesh, slime, body.position, reach);
  Float right = smellAt(mesh, slime, body.position, rotate(reach, sensorAngle));
  Float left =
      smellAt(mesh, slime, body.position, rotate(reach, Vec2(sensorAngle.x, -sensorAngle.y)));

  Bool turns = front < left || front < right;
  Bool frontWeakest = front < left && front < right;
  Bool toRight = (frontWeakest && (bits & 1u) != 0u) || (!frontWeakest && right > left);
  Vec2 turn = Vec2(slime.turn);
  heading = select(turns, rotate(heading, Vec2(turn.x, select(toRight, turn.y, -turn.y))), heading);
  precise Vec2 velocity =
      (heading + perpendicular(heading) * ((fraction(bits) - 0.5f) * slime.wander)) * slime.speed;
  precise Vec2 swept = Vec2(slime.stirrer.velocity) * gripAt(slime.stirrer, body.position);
  Flow flow = freeFlow(velocity);
  flow.carried = swept;
  return flow;
}

void slimeDeposit(IN(Mesh) sums, IN(Coupling) slime, IN(Particle) p, Float weight) {
  addCell(sums.cells, massSum * sums.lattice.planeWords,
          wrappedWord(sums.lattice, slime, p.position), nearestWhole(weight));
}

// A boid aligns with its neighbours, is drawn to the flock, avoids its densest parts and the
// pointer, turns back when it is out of range, and relaxes towards its cruising speed.
Flow flockFlow(IN(Mesh) mesh, IN(Coupling) flock, IN(Body) body) {
  Footprint footprint = footprintOf(mesh.lattice, inCells(mesh.lattice, body.position));
  precise Vec2 heading = sampledVector(mesh, headingPlane, footprint) * Vec2(flock.speedPerFlow);
  Vec2 offset = offsetFrom(flock.center, body);
  precise Float outOfRange = exactLength(offset) * flock.inverseRange - 1.0f;
  precise Vec2 velocity =
      lerp(heading, body.velocity, Float(flock.kept)) + sampledVector(mesh, carryPlane, footprint) +
      randomWander(flock, body) -
      exactNormalize(offset) * (exactClamp(outOfRange, 0.0f, 1.0f) * flock.homing);
  if (flock.stirrer.grip != 0.0f) {
    velocity = velocity + exactNormalize(offsetFromStirrer(flock.stirrer, body.position)) *
                              (gripAt(flock.stirrer, body.position) * flock.speed);
  }
  precise Vec2 cruising = exactNormalize(velocity) * flock.speed;
  return freeFlow(lerp(cruising, velocity, Float(flock.lasting)));
}

// Outside the mesh, the pull at the nearest edge falls off with the distance from that edge.
Flow selfGravityFlow(IN(Mesh) mesh, IN(Coupling) gravity, IN(Body) body) {
  Vec2 point = inCells(mesh.lattice, body.position);
  Vec2 within = Vec2(exactClamp(point.x, 0.0f, float(mesh.lattice.width - 1)),
                     exactClamp(point.y, 0.0f, float(mesh.lattice.height - 1)));
  precise Float farther =
      1.0f + (abs(point.x - within.x) + abs(point.y - within.y)) * gravity.inverseRange;
  precise Vec2 velocity =
      body.velocity + sampledVector(mesh, carryPlane, footprintOf(mesh.lattice, within)) *
                          (roughReciprocal(farther) * gravity.pull);
  return freeFlow(
      lerp(velocity, Vec2(gravity.stirrer.velocity), gripAt(gravity.stirrer, body.position)));
}

Flow flowIn(int kind, IN(Mesh) mesh, IN(Coupling) coupling, IN(Body) body) {
  return kind == fieldAir      ? airFlow(mesh, coupling, body)
         : kind == fieldLiquid ? liquidFlow(mesh, coupling, body)
         : kind == fieldSlime  ? slimeFlow(mesh, coupling, body)
         : kind == fieldFlock  ? flockFlow(mesh, coupling, body)
                               : selfGravityFlow(mesh, coupling, body);
}

// Applies one more field to a particle's flow.
Flow coupledFlow(int kind, IN(Mesh) mesh, IN(Coupling) coupling, Vec2 position, Uint key,
                 IN(Flow) before) {
  Body body;
  body.position = position;
  body.velocity = before.velocity;
  body.home = position;
  body.key = key;
  body.dt = coupling.dt;
  Flow own = flowIn(kind, mesh, coupling, body);
  if (coupling.acts == 0 || coupling.inverseReachSquared != 0.0f) {
    Float weight = coupling.acts == 0
                       ? Float(0.0f)
                       : reachAt(body, coupling.center, coupling.inverseReachSquared);
    own.velocity = lerp(before.velocity, own.velocity, weight);
    own.carried = lerp(Vec2(0.0f), own.carried, weight);
    own.freedom = lerp(Vec2(1.0f), own.freedom, weight);
  }
  precise Vec2 freedom = before.freedom * own.freedom;
  Flow flow;
  flow.velocity = own.velocity;
  flow.carried = travelVelocity(own, before.carried);
  flow.freedom = freedom;
  return flow;
}

// `sums` is either the mesh itself or one thread's private copy of its sums.
void depositParticle(int kind, IN(Mesh) mesh, IN(Mesh) sums, IN(Coupling) coupling, Particle p) {
  Float weight = select(isAlive(p), Float(coupling.weight), Float(0.0f));
  p.velocity = select(p.age < 0, Vec2(0.0f), p.velocity);
  if (kind == fieldAir) {
    airDeposit(mesh, sums, coupling, p, weight);
  } else if (kind == fieldLiquid) {
    liquidDeposit(sums, coupling, p, weight);
  } else if (kind == fieldSlime) {
    slimeDeposit(sums, coupling, p, weight);
  } else if (kind == fieldFlock) {
    depositMotion(sums, p.position, weight, momentumOf(coupling, weight, p.velocity));
  } else {
    depositMass(sums, p.position, weight);
  }
}
