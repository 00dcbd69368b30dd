// The passes that air and liquid share: obstacle boundaries and the pressure projection.

#pragma once

#include "shared/fields/multigrid.glsl"
#include "shared/obstacles.glsl"
#include "shared/picture_obstacles.glsl"

// A cell holds fluid if its fill exceeds this. The free surface lies where the fill crosses it.
const float surfaceFill = 0.45f;

// The middle of the cell's left or top face.
Vec2 faceOf(Cell cell, int axis) {
  precise Vec2 point = pointOf(cell) - (axis == 0 ? Vec2(0.5f, 0.0f) : Vec2(0.0f, 0.5f));
  return point;
}

// Blends the velocity at a face towards the pointer's velocity.
Float stirredFlow(IN(Stencil) stencil, Cell cell, int axis, Float flow) {
  precise Vec2 pointer = Vec2(stencil.field.stirrer.velocity) * Vec2(stencil.field.flowPerSpeed);
  return lerp(flow, along(pointer, axis),
              gripAt(stencil.field.stirrer, onStage(stencil.mesh.lattice, faceOf(cell, axis))));
}

// How far the obstacle's own point at `position` has moved during this tick.
Vec2 surfaceTravel(IN(Obstacle) now, IN(Obstacle) before, Vec2 position) {
  precise Vec2 offset = position - Vec2(now.at);
  precise Vec2 travel = (Vec2(now.at) - Vec2(before.at)) +
                        (offset - rotate(unrotate(offset, Vec2(now.axis)), Vec2(before.axis)));
  return travel;
}

Bool isPastTank(IN(Coupling) field, Vec2 position) {
  return Bool(field.kind == fieldLiquid) &&
         (position.x < 0.0f || position.x > field.stage.x || position.y > field.stage.y);
}

// A face is closed if an obstacle lies between its two cells. It then has the obstacle's velocity.
void closeFaces(IN(Stencil) stencil, Cell cell) {
  Vec2 here = onStage(stencil.mesh.lattice, pointOf(cell));
  for (int axis = 0; axis < 2; ++axis) {
    Vec2 behind = onStage(stencil.mesh.lattice, pointOf(ahead(cell, axis, -1)));
    Bool closed = isPastTank(stencil.field, here) || isPastTank(stencil.field, behind);
    Float flow = select(closed, Float(0.0f), valueAt(stencil.mesh, roughFlowPlane + axis, cell));
    for (int i = 0; i < countOf(stencil.obstacles); ++i) {
      Obstacle obstacle = obstacleAt(stencil.obstacles, i);
      Contact contact = intersect(obstacle, behind, here);
      Bool meets = contact.hit || contact.startedInside;
      if (anyLane(meets)) {
        precise Vec2 travel = surfaceTravel(obstacle, obstacleAt(stencil.obstaclesBefore, i),
                                            lerp(behind, here, Float(0.5f))) *
                              Vec2(stencil.mesh.lattice.inverseSpacing);
        flow = select(meets, along(travel, axis), flow);
        closed = closed || meets;
      }
    }
    for (int i = 0; i < pictureCountOf(stencil.obstacles); ++i) {
      PictureObstacle picture = pictureAt(stencil.obstacles, i);
      Bool meets = meetsPicture(stencil.obstacles, picture, behind, here);
      if (anyLane(meets)) {
        precise Vec2 travel = pictureTravel(picture, lerp(behind, here, Float(0.5f))) *
                              Vec2(stencil.mesh.lattice.inverseSpacing);
        flow = select(meets, along(travel, axis), flow);
        closed = closed || meets;
      }
    }
    put(stencil.mesh, openPlane + axis, cell, select(closed, Float(0.0f), Float(1.0f)));
    put(stencil.mesh, flowPlane + axis, cell, exactClamp(flow, -fastestFlow, fastestFlow));
  }
}

// The conductance of a cell's left or top face. It is greater at the free surface, where the
// pressure falls to zero in less than a cell.
Float conductanceAt(IN(Mesh) fluid, Cell cell, int axis) {
  Float here = valueAt(fluid, fillPlane, cell);
  Float behind = valueAt(fluid, fillPlane, ahead(cell, axis, -1));
  Float fuller = max(here, behind);
  precise Float drop = fuller - min(here, behind);
  precise Float depth = fuller - surfaceFill;
  precise Float steepness = drop * roughReciprocal(max(depth, 1e-3f));
  precise Float conductance =
      valueAt(fluid, openPlane + axis, cell) * exactClamp(steepness, 1.0f, 8.0f);
  return select(depth > 0.0f, conductance, Float(0.0f));
}

Bool holdsFluid(IN(Mesh) fluid, Cell cell) { return valueAt(fluid, fillPlane, cell) > surfaceFill; }

// Warm-starts the solver with the minmod of the last two ticks' pressures. An impact lasts one
// tick, and any of its pressure that was left in the next would throw the fluid back. The guess
// decays so that it cannot drift.
Float pressureGuess(IN(Mesh) solver, Cell cell) {
  Float last = valueAt(solver, pressurePlane, cell);
  Float prior = valueAt(solver, priorPressurePlane, cell);
  precise Float guess = max(min(last, max(prior, 0.0f)), min(prior, 0.0f)) * 0.998f;
  return guess;
}

void setUpPressure(IN(Stencil) stencil, Cell cell) {
  Mesh fluid = stencil.other;
  Bool holds = holdsFluid(fluid, cell);
  precise Float inflow = Float(0.0f);
  precise Float leak = Float(0.0f);
  precise Float conductances = Float(0.0f);
  for (int axis = 0; axis < 2; ++axis) {
    Cell next = ahead(cell, axis, 1);
    Vec2 faces = Vec2(conductanceAt(fluid, cell, axis), conductanceAt(fluid, next, axis));
    faces = select(holds, faces, Vec2(0.0f));
    Vec2 inward = Vec2(select(holdsFluid(fluid, ahead(cell, axis, -1)), faces.x, Float(0.0f)),
                       select(holdsFluid(fluid, next), faces.y, Float(0.0f)));
    inflow =
        inflow + valueAt(fluid, flowPlane + axis, cell) - valueAt(fluid, flowPlane + axis, next);
    leak = leak + (faces.x - inward.x) + (faces.y - inward.y);
    conductances = conductances + inward.x + inward.y;
    put(stencil.mesh, conductancePlane + axis, cell, inward.x);
  }
  putLeak(stencil.mesh, cell, leak, conductances);
  Bool solved = leak > 0.0f || conductances > 0.0f;
  Float guess = pressureGuess(stencil.mesh, cell);
  put(stencil.mesh, priorPressurePlane, cell, valueAt(stencil.mesh, pressurePlane, cell));
  put(stencil.mesh, sourcePlane, cell, select(solved, inflow, Float(0.0f)));
  put(stencil.mesh, pressurePlane, cell, select(solved, guess, Float(0.0f)));
}

// The flow that the solver's `plane` drives through a cell's left or top face.
Float drivenFlow(IN(Stencil) stencil, int plane, Cell cell, int axis) {
  precise Float flow =
      (valueAt(stencil.other, plane, ahead(cell, axis, -1)) - valueAt(stencil.other, plane, cell)) *
      conductanceAt(stencil.mesh, cell, axis);
  return flow;
}

void applyPressure(IN(Stencil) stencil, Cell cell) {
  for (int axis = 0; axis < 2; ++axis) {
    precise Float flow = valueAt(stencil.mesh, flowPlane + axis, cell) +
                         drivenFlow(stencil, pressurePlane, cell, axis);
    put(stencil.mesh, flowPlane + axis, cell, exactClamp(flow, -fastestFlow, fastestFlow));
  }
}
