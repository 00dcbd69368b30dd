// What the host tells the math. Each BLOCK has the same layout in C++ and in std140, as long as
// its members go from the widest to the narrowest.

#pragma once

#include "shared/fields/blocks.glsl"

// clang-format off
ENUM(EmitterShape) emitPoint = 0, emitLine = 1, emitBox = 2, emitDisc = 3, emitRing = 4,
                   emitSpiral = 5, emitImage = 6, emitText = 7 END_ENUM;
ENUM(Distribution) distUniform = 0, distTriangular = 1, distShell = 2 END_ENUM;
ENUM(ReleaseOrder) releaseNone = 0, releaseWipe = 1, releaseRadial = 2, releaseNoise = 3 END_ENUM;
ENUM(MotionKind)   moveFree = 0, moveOrbit = 1, moveSpiral = 2, movePinned = 3 END_ENUM;
ENUM(ObstacleKind) hitWalls = 0, hitLine = 1, hitCircle = 2, hitBox = 3 END_ENUM;
ENUM(Fill)         fillNone = 0, fillNewborn = 1, fillMidlife = 2 END_ENUM;
ENUM(Over)         overLife = 0, overSpeed = 1, overDistance = 2, overRandom = 3,
                   overCrowding = 4, overFormula = 5 END_ENUM;
ENUM(RampId)       rampColor = 0, rampOpacity = 1, rampSize = 2, rampRotation = 3 END_ENUM;
ENUM(Blend)        blendAdd = 0, blendAlpha = 1, blendPremultiplied = 2, blendReplace = 3 END_ENUM;
ENUM(SpriteShape)  shapePoint = 0, shapeSquare = 1, shapeDisc = 2, shapeRing = 3,
                   shapeCrosshair = 4, shapeGlow = 5, shapeImage = 6, shapeRibbon = 7 END_ENUM;
ENUM(Align)        alignNone = 0, alignLaunch = 1, alignVelocity = 2 END_ENUM;
ENUM(SpawnEvent)     spawnOnDeath = 0, spawnOnCollision = 1, spawnWhileAlive = 2 END_ENUM;
ENUM(Flip)         flipOverLife = 0, flipAtRate = 1, flipToRandom = 2 END_ENUM;
ENUM(Sets)         setsVelocity = 0, setsAcceleration = 1, setsPosition = 2 END_ENUM;

// What a formula knows of each particle.
ENUM(Input) inputX = 0, inputY = 1, inputVelocityX = 2, inputVelocityY = 3, inputAge = 4,
            inputLife = 5, inputTime = 6, inputKeyHigh = 7, inputKeyLow = 8, inputCount = 9 END_ENUM;

// What a parent's colour does to a child's: it multiplies that, or gives way to it in flight.
ENUM(Tint) tintNone = 0, tintInherited = 1, tintMorphing = 2 END_ENUM;

// Points and stamps are scattered in any order; quads are blended in slot order.
ENUM(Method) drawNothing = 0, drawPoints = 1, drawStamps = 2, drawQuads = 3 END_ENUM;
// clang-format on

const int maxForces = 16;
const int maxObstacles = 16;
const int maxStops = 16;
const int rampCount = 4;
const int maxAge = 32767;
const int glowLevels = 6;

// One pass takes a particle through up to this many ticks, in registers.
const int maxTicksPerPass = 7;

// A formula's numbers are 0, or between these in size.
const float smallestNumber = 1e-18f;
const float largestNumber = 1e18f;

// Full white on the canvas: sixteen steps to each 8-bit level, and room for sixteen times white.
const float canvasWhite = 4080.0f;
const float canvasPeak = 65520.0f;

// Sums of weights stop here, so that a crowded pixel saturates instead of wrapping.
const uint sumCeiling = 1u << 30u;

// A particle is this many words: position, velocity, key and clock. A pool stores its particles in
// blocks, column by column, so that neighbours in a warp or a register are neighbours in memory.
const int particleColumns = 6;
const int keyColumn = 4;
const int clockColumn = 5;
const uint blockSlots = 32u;

// Only layers that inherit a colour, or assemble, go on to these.
const int tintColumn = 6;
const int flightColumn = 7;
const int mostColumns = 8;

// Where an event's bits for the spawn events start, above its colour.
const int firstSpawnEventBit = 24;

// A layer's structure, in three parts. The GPU compiles it in, so what is unused costs nothing.
struct BirthKey {
  int emitter;
  int aimsOutward;
  int addsVelocity;
  int clumps;
  int scatters;
  int sitesByKey;
};

struct MotionKey {
  int motion;
  int release;
  int movesFirst;
  int snaps;
  int wraps;
  int diesOfAge;
  int diesOfPlace;
  int needsHome;
  int obstacleCount;
  int coupled;  // A field or a formula moves it.
  int landing;  // The order in which it assembles.
  int hasParent;
  int hasChildren;
  int passesColorOn;
  int feelsCollisions;
  int diesOfCollision;
  int ribbons;  // As ribbons.
};

struct DrawingKey {
  int method;
  int shape;
  int blend;
  int inLight;
  int flash;
  int colorFromImage;
  int rotates;
  int streaks;
  int align;
  int hidesHeld;
  int sliced;
  int assembles;
  int tint;
  int stretches;
  int flips;
  int flip;
  int smooths;
};

// The structure of one value that varies among particles.
struct RampKey {
  int over;
  int stops;
  int varies;
};

BLOCK Interval {
  float low;
  float span;
  int distribution;
};

// Which slots take their turn in one tick: those whose phase falls in a window.
BLOCK Births {
  uint first;  // The slots that take turns are [first, first + pool).
  uint pool;
  uint stride;   // A slot's phase is its place in the pool times this,
  uint modulus;  // below this; 0 stands for 2^32.
  uint start;
  uint width;
  uint fresh;  // Slots from here on have never been used.
  uint seed;
  float headStart;  // Ticks per unit of phase, which spreads births through the tick.
  float flow;
  int fill;
  int onDeath;
};

BLOCK Emitter {
  Interval angle;  // Turns.
  Interval speed;
  Interval velocityX;
  Interval velocityY;
  Interval life;  // Ticks.
  vec2 at;
  vec2 before;  // Where it stood a tick ago.
  vec2 axis;
  vec2 size;
  vec2 imageCorner;
  vec2 wipe;  // Turns an offset into a place in the release order.
  float imagePixel;
  float radius;
  float thickness;
  float focus;
  float arms;
  float inverseArms;
  float twist;
  float armWidth;
  float clumps;
  float scatter;
  float releaseStart;
  float releaseSpan;
  float releaseJitter;
  float releaseScale;
  uint siteBits;
  uint seed;
};

// A layer's links to its parent and to its children. Its slots are dealt out to the parent's in
// turn.
BLOCK SubEmitterLink {
  int parents;
  float inverseParents;
  uint parentEvents;  // Where the events of each start, in words.
  uint ownEvents;
  uint awaited;   // The bit of the event on which it is born,
  uint reported;  // and those of all its children.
  float inherit;
  uint tintShare;  // In the top byte.
  uint ring;       // The slots that take turns.
};

// How particles fly to their birthplaces. Times are ticks from the start of emission.
BLOCK Assembly {
  Interval flight;
  Interval distance;
  Interval direction;  // Turns.
  Interval curve;
  vec2 wipe;
  float firstLanding;
  float landingSpan;
  float jitter;
  int lastLanding;
  int lateness;  // How long after that start a child is born.
  int shifts;    // The landing places may have moved since the last tick.
};

BLOCK Kinematics {
  Interval angularSpeed;  // Turns a tick.
  Interval startRadius;
  Interval endRadius;
  vec2 center;
  vec2 stage;
  vec2 inverseStage;
  float dt;
  float tickRate;
  float floorLevel;
  float margin;
};

// A formula's units and its moment.
BLOCK FormulaFrame {
  vec2 at;
  vec2 scale;
  vec2 inverseScale;
  float time;
  float dt;
  float tickRate;
  float kept;  // The share of its own velocity that a particle which lags has after a tick.
  float inverseReachSquared;
  int ticksBack;  // A force starts from the tick before the particle's.
  int acts;       // Not while the pointer's button holds it off.
};

BLOCK Obstacle {
  Interval bounce;
  vec2 at;
  vec2 axis;
  vec2 halfSize;
  float friction;
  int kind;
};

BLOCK Stop {
  vec4 low;
  vec4 span;
  float from;  // Where the blend towards this stop begins.
  float inverseWidth;
};

BLOCK Gradient {
  Stop stops[maxStops];
  float least;
  float most;
};

// How one layer's particles meet the pixel grid.
BLOCK Raster {
  Interval scale;
  vec2 right;  // Stage to canvas, as an affine map.
  vec2 down;
  vec2 origin;
  vec2 canvas;
  vec2 corner;  // Of the canvas in the whole picture, whose pixels that map gives.
  float pixelsPerUnit;
  float thickness;
  float between;      // How far the frame lies towards the next tick.
  float streakTicks;  // How many ticks one streak stands for.
  float inverseSamples;
  float gain;
  int samples;
  int textureSide;
  uint firstShown;  // A sliced layer draws only the slots [firstShown, endShown).
  uint endShown;
  float dt;
  float stretch;  // Seconds.
  float taper;
  float softness;
  float longestStroke;
  float cellsPerTick;
  int cells;       // Of a flipbook,
  int cellTexels;  // each of which has so many.
};

// How what is still held of an image meets the pixel grid.
BLOCK Hold {
  Emitter emitter;  // As it was when the particles were born.
  Assembly assembly;
  vec4 tint;
  vec2 texelRight;  // Canvas to table, as an affine map.
  vec2 texelDown;
  vec2 texelOrigin;
  vec2 texelSize;  // Table to the emitter's shape.
  vec2 firstTexel;
  int width;
  int height;
  int left;  // It lies within [left, right) by [top, bottom).
  int top;
  int right;
  int bottom;
  int elapsed;
  int order;
  int landing;
};

BLOCK Fading {
  float endWeight;  // The part of a pixel that the box covers at each end.
  float inverseWidth;
  float keep;
  float dither;  // Below 1, and different at each tick.
  float alphaStep;
  int radius;  // Whole pixels on either side of the centre.
  int flash;
};

BLOCK Finish {
  vec4 background;  // Premultiplied.
  float glow;
  float glowSpread;
  float inverseGlowCell;
  float levels;  // 255 or 65535.
  float dither;
  int glowCell;
  int inLight;
};
