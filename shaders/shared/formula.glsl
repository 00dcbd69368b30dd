// Between a particle and a formula: what the formula is asked, and what its answer does.

#pragma once

#include "shared/forces.glsl"
#include "shared/operations.glsl"
#include "shared/particle.glsl"

struct Question {
  Float inputs[inputCount];
};

// A velocity is asked for four times a tick, by Runge and Kutta's method, so that orbits close.
int stagesOf(int sets) { return sets == setsVelocity ? 4 : 1; }

// `last` is the answer of the stage before, and zero at the first.
Question questionAt(IN(FormulaFrame) frame, int stage, Particle p, Vec2 velocity, Vec2 last) {
  precise float lead = (stage == 0 ? 0.0f : stage == 3 ? 1.0f : 0.5f) * frame.dt;
  precise Vec2 place = (p.position - Vec2(frame.at)) * Vec2(frame.inverseScale) + last * lead;
  precise Vec2 pace = velocity * Vec2(frame.inverseScale);
  precise Float age = Float(max(p.age - frame.ticksBack, 0)) * frame.dt + lead;
  precise Float life = Float(p.life) * frame.dt;
  precise float time = frame.time + lead;
  Question question;
  question.inputs[inputX] = tame(place.x);
  question.inputs[inputY] = tame(place.y);
  question.inputs[inputVelocityX] = tame(pace.x);
  question.inputs[inputVelocityY] = tame(pace.y);
  question.inputs[inputAge] = age;
  question.inputs[inputLife] = life;
  question.inputs[inputTime] = tame(Float(time));
  question.inputs[inputKeyHigh] = Float(Int(p.key >> 16u));
  question.inputs[inputKeyLow] = Float(Int(p.key & 0xffffu));
  return question;
}

Vec2 withAnswer(int sets, int stage, Vec2 mean, Vec2 answer) {
  float weight = sets != setsVelocity       ? 1.0f
                 : stage == 0 || stage == 3 ? 0.166666667f
                                            : 0.333333333f;
  precise Vec2 sum = mean + answer * weight;
  return sum;
}

// The particle's velocity for this tick.
Vec2 obeyed(IN(FormulaFrame) frame, int sets, Vec2 position, Vec2 velocity, Vec2 answer) {
  Body body;
  body.position = position;
  body.velocity = velocity;
  body.dt = frame.dt;
  precise Vec2 onStage = answer * Vec2(frame.scale);
  precise Vec2 leap = (onStage + Vec2(frame.at) - position) * frame.tickRate;
  Vec2 wanted = settle(sets == setsAcceleration ? accelerated(body, onStage)
                       : sets == setsPosition   ? leap
                                                : onStage);
  return withinReach(body, lerp(wanted, velocity, Float(frame.kept)), frame.at,
                     frame.inverseReachSquared);
}
