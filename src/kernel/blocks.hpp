#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

// The structures and constants that the host shares with the math, as C++.
namespace spindrift::kernel {

using glm::vec2;
using glm::vec4;
using uint = std::uint32_t;

#define BLOCK struct alignas(16)
#define ENUM(name) enum name : int {
#define END_ENUM }
#include "shared/blocks.glsl"
#undef BLOCK
#undef ENUM
#undef END_ENUM

/// A layer's structure.
struct ShaderKey {
  BirthKey birth;
  MotionKey motion;
  DrawingKey drawing;
};

/// Everything that turns one layer's particles into pixels.
struct Drawing {
  Gradient gradients[rampCount];
  Raster raster;
};

/// A scene's Force at one tick, member for member. No device sees it: sim/force_arguments.hpp packs
/// what its kind takes.
struct Force {
  Interval strength;
  vec2 at;
  vec2 own[8];
  float inverseReachSquared;
  uint phase;
  uint salt;
  int octaves;
  int kind;  ///< Negative while the pointer's button holds it off.
};

/// The words of a packed force. Its function's arguments start at the centre if it takes one.
enum ForceWord { kindWord, lengthWord, reachWord, centerWord, firstParameterWord = centerWord + 2 };

/// Everything that moves one layer through one tick.
struct Tick {
  Births births;
  Emitter emitter;
  Kinematics motion;
  Assembly assembly;
  SubEmitterLink link;
  Force forces[maxForces];
  Obstacle obstacles[maxObstacles];
};

enum class StencilPass {
#define STENCIL(name) name,
#include "kernel/stencils.def"
#undef STENCIL
};

enum class Opcode : std::int16_t {
#define OPERATION(Name, operands, cost) op##Name,
#include "kernel/operations.def"
#undef OPERATION
};

/// One step of a formula. An operand is a register, or if negative the complement of a number's
/// place. The first registers start with the inputs.
struct Operation {
  Opcode code;
  std::int16_t to;
  std::int16_t operands[3];
};

constexpr int maxRegisters = 256;

/// A formula at one tick, as the CPU runs it.
struct FormulaJob {
  FormulaFrame frame;
  const Operation* operations;
  const Operation* end;
  const float* numbers;
  std::int16_t answer[2];
  int registers;
  Sets sets;
};

/// Of one point in one frame.
constexpr int maxSamples = 256;

/// The obstacles in a field's way at one tick, and at the one before.
struct FieldObstacles {
  Obstacle now[maxObstacles];
  Obstacle before[maxObstacles];
};

}  // namespace spindrift::kernel
