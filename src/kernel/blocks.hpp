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
#define RENAMED(Type, name, released) \
  union {                             \
    Type name;                        \
    Type released;                    \
  }
#include "shared/blocks.glsl"
#undef BLOCK
#undef ENUM
#undef END_ENUM
#undef RENAMED

struct Form : BirthForm, MotionForm, DrawingForm {};

/// Everything that turns one layer's particles into pixels.
struct Drawing : Raster {
  Gradient gradients[rampCount];
};

/// A scene's Force at one tick, member for member. No device sees it: sim/force_arguments.hpp packs
/// what its kind takes.
struct Force {
  Interval strength;
  vec2 at;
  vec2 vector;
  vec2 keep;  ///< What a decay leaves after one tick.
  float size;
  float inverseReachSquared;
  uint phase;
  uint salt;
  int detail;
  int kind;  ///< Negative while the pointer's button holds it off.
  vec2 own[8];
};

/// The words of a packed force. Its function's arguments start at the centre if it takes one.
enum ForceWord { kindWord, lengthWord, reachWord, centerWord, firstParameterWord = centerWord + 2 };

/// Everything that moves one layer through one tick.
struct Tick {
  Births births;
  Emitter emitter;
  Kinematics motion;
  Force forces[maxForces];
  Obstacle obstacles[maxObstacles];
};

// Names from earlier releases.
using Motion = Kinematics;
constexpr Distribution drawUniform = distUniform;
constexpr Distribution drawTriangular = distTriangular;
constexpr Distribution drawShell = distShell;

}  // namespace spindrift::kernel
