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

// NOLINTBEGIN(google-explicit-constructor)

/// A layer's structure in one piece, as programs may spell it. The math takes its three parts.
struct Form {
  int emitter, aimsOutward, addsVelocity, clumps, scatters, release, sitesByKey;
  int motion, movesFirst, snaps, wraps, diesOfAge, diesOfPlace, needsHome, forceCount,
      obstacleCount;
  int method, shape, blend, inLight, flash, colorFromImage, rotates, streaks, align, hidesHeld,
      sliced;
  int coupled, landing, hasParent, hasChildren, passesColorOn, feelsCollisions, diesOfCollision,
      strung;
  int tint, stretches, flips, flip, smooths;

  [[gnu::always_inline]] operator BirthForm() const {
    return {emitter, aimsOutward, addsVelocity, clumps, scatters, sitesByKey};
  }
  [[gnu::always_inline]] operator MotionForm() const {
    return {motion,      release,     movesFirst,    snaps,           wraps,           diesOfAge,
            diesOfPlace, needsHome,   forceCount,    obstacleCount,   coupled,         landing,
            hasParent,   hasChildren, passesColorOn, feelsCollisions, diesOfCollision, strung};
  }
  [[gnu::always_inline]] operator DrawingForm() const {
    return {method,  shape,     blend, inLight,   flash,  colorFromImage,
            rotates, streaks,   align, hidesHeld, sliced, landing != releaseNone ? 1 : 0,
            tint,    stretches, flips, flip,      smooths};
  }
};

/// Everything that turns one layer's particles into pixels: its gradients, and then a Raster.
struct Drawing {
  Gradient gradients[rampCount];
  Interval scale;
  vec2 right, down, origin, canvas, corner;
  float pixelsPerUnit, thickness, between, streakTicks, inverseSamples, gain;
  int samples, textureSide;
  uint firstShown, endShown;
  float dt, stretch, taper, softness, longestStroke, cellsPerTick;
  int cells, cellTexels;

  [[gnu::always_inline]] operator Raster() const {
    return {scale,        right,    down,        origin,         canvas, corner,   pixelsPerUnit,
            thickness,    between,  streakTicks, inverseSamples, gain,   samples,  textureSide,
            firstShown,   endShown, dt,          stretch,        taper,  softness, longestStroke,
            cellsPerTick, cells,    cellTexels};
  }
};
static_assert(sizeof(Drawing) == sizeof(Drawing::gradients) + sizeof(Raster));

// NOLINTEND(google-explicit-constructor)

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
  Assembly assembly;
  Family family;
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
struct Barriers {
  Obstacle now[maxObstacles];
  Obstacle before[maxObstacles];
};

// Names from earlier releases.
using Motion = Kinematics;
constexpr Distribution drawUniform = distUniform;
constexpr Distribution drawTriangular = distTriangular;
constexpr Distribution drawShell = distShell;

}  // namespace spindrift::kernel
