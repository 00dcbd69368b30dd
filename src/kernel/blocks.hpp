#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// The structures and constants that the host shares with the math, as C++.
namespace spindrift::kernel {

using glm::vec2;
using glm::vec3;
using glm::vec4;
using uint = std::uint32_t;

#define BLOCK struct alignas(16)
#define ENUM(name) enum name : int {
#define END_ENUM }
#include "shared/blocks.glsl"
#undef BLOCK
#undef ENUM
#undef END_ENUM

struct ShaderKey {
  BirthKey birth;
  MotionKey motion;
  DrawingKey drawing;
  int dimensions = 2;
};

/// The columns that every particle of a layer has.
constexpr int columnsFor(int dimensions) { return dimensions == 3 ? columnsIn3d : columnsIn2d; }

constexpr int inputCountFor(int dimensions) {
  return dimensions == 3 ? inputVelocityZ + 1 : inputZ;
}

struct Drawing {
  Gradient gradients[rampCount];
  Raster raster;
  Lighting lighting;
};

/// A scene's Force at one tick. Devices get it only as words, from sim/force_arguments.hpp.
struct Force {
  Interval strength;
  vec3 at;
  vec3 own[8];
  float inverseReachSquared;
  uint phase;
  uint salt;
  int octaves;
  int kind;  ///< Negative while the pointer's button disables the force.
};

/// The header of a packed force. The arguments start at `centerWord` if the force has a centre.
enum ForceWord { kindWord, lengthWord, reachWord, centerWord, firstParameterWord = centerWord + 3 };

struct Tick {
  Births births;
  Emitter emitter;
  Kinematics motion;
  Assembly assembly;
  SubEmitterLink link;
  Force forces[maxForces];
  Obstacle obstacles[maxObstacles];
  PictureObstacle pictures[maxPictureObstacles];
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

/// One instruction of a formula. An operand n >= 0 is a register, and otherwise it is numbers[~n].
/// The first registers initially hold the inputs.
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
  std::int16_t answer[3];
  int registers;
  Sets sets;
};

/// The limit for one point in one frame.
constexpr int maxSamples = 256;

/// A field's obstacles at this tick and at the previous one.
struct FieldObstacles {
  Obstacle now[maxObstacles];
  Obstacle before[maxObstacles];
  PictureObstacle pictures[maxPictureObstacles];
};

}  // namespace spindrift::kernel
