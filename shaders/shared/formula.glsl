// Builds a formula's inputs from a particle, and applies the formula's result to it.

#pragma once

#include "shared/forces.glsl"
#include "shared/operations.glsl"
#include "shared/particle.glsl"

struct FormulaInputs {
  Float inputs[inputVelocityZ + 1];
};

// A velocity formula is integrated with fourth-order Runge-Kutta, so that orbits close.
int stagesOf(int sets) { return sets == setsVelocity ? 4 : 1; }

// `last` is the result of the previous stage, or zero at the first stage.
FormulaInputs inputsAt(IN(FormulaFrame) frame, int stage, Particle p, Vec velocity, Vec last) {
  precise float lead = (stage == 0 ? 0.0f : stage == 3 ? 1.0f : 0.5f) * frame.dt;
  precise Vec place = (p.position - Vec(frame.at)) * Vec(frame.inverseScale) + last * lead;
  precise Vec localVelocity = velocity * Vec(frame.inverseScale);
  precise Float age = Float(max(p.age - frame.ticksBack, 0)) * frame.dt + lead;
  precise Float life = Float(p.life) * frame.dt;
  precise float time = frame.time + lead;
  FormulaInputs values;
  values.inputs[inputX] = sanitize(place.x);
  values.inputs[inputY] = sanitize(place.y);
  values.inputs[inputVelocityX] = sanitize(localVelocity.x);
  values.inputs[inputVelocityY] = sanitize(localVelocity.y);
  values.inputs[inputZ] = sanitize(depthOf(place));
  values.inputs[inputVelocityZ] = sanitize(depthOf(localVelocity));
  values.inputs[inputAge] = age;
  values.inputs[inputLife] = life;
  values.inputs[inputTime] = sanitize(Float(time));
  values.inputs[inputKeyHigh] = Float(Int(p.key >> 16u));
  values.inputs[inputKeyLow] = Float(Int(p.key & 0xffffu));
  return values;
}

Vec accumulateStage(int sets, int stage, Vec mean, Vec answer) {
  float weight = sets != setsVelocity       ? 1.0f
                 : stage == 0 || stage == 3 ? 0.166666667f
                                            : 0.333333333f;
  precise Vec sum = mean + answer * weight;
  return sum;
}

// Returns the particle's velocity for this tick.
Vec applyFormula(IN(FormulaFrame) frame, int sets, Vec position, Vec velocity, Vec answer) {
  Body body;
  body.position = position;
  body.velocity = velocity;
  body.dt = frame.dt;
  precise Vec onStage = answer * Vec(frame.scale);
  precise Vec jump = (onStage + Vec(frame.at) - position) * frame.tickRate;
  Vec wanted = flushTiny(sets == setsAcceleration ? accelerated(body, onStage)
                         : sets == setsPosition   ? jump
                                                  : onStage);
  return withinReach(body, lerp(wanted, velocity, Float(frame.kept)), vec(frame.at),
                     frame.inverseReachSquared);
}
