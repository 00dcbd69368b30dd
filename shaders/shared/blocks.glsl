// The data that the host passes to the shared math. A BLOCK has the same layout in C++ and in
// std140, as long as its members are ordered from the widest to the narrowest.

#pragma once

#include "shared/fields/blocks.glsl"

// clang-format off
ENUM(EmitterShape) emitPoint = 0, emitLine = 1, emitBox = 2, emitDisc = 3, emitRing = 4,
                   emitSpiral = 5, emitImage = 6, emitText = 7, emitSphere = 8, emitBall = 9,
                   emitModel = 10 END_ENUM;
ENUM(Distribution) distUniform = 0, distTriangular = 1, distShell = 2 END_ENUM;
ENUM(ReleaseOrder) releaseNone = 0, releaseWipe = 1, releaseRadial = 2, releaseNoise = 3 END_ENUM;
ENUM(MotionKind)   moveFree = 0, moveOrbit = 1, moveSpiral = 2, movePinned = 3 END_ENUM;
ENUM(ObstacleKind) hitWalls = 0, hitLine = 1, hitCircle = 2, hitBox = 3, hitImage = 4,
                   hitText = 5, hitPlane = 6, hitSphere = 7 END_ENUM;
ENUM(Fill)         fillNone = 0, fillNewborn = 1, fillMidlife = 2 END_ENUM;
ENUM(Over)         overLife = 0, overSpeed = 1, overDistance = 2, overRandom = 3,
                   overCrowding = 4, overFormula = 5 END_ENUM;
ENUM(RampId)       rampColor = 0, rampOpacity = 1, rampSize = 2, rampRotation = 3 END_ENUM;
ENUM(Blend)        blendAdd = 0, blendAlpha = 1, blendPremultiplied = 2, blendReplace = 3,
                   blendSmoke = 4 END_ENUM;
ENUM(SpriteShape)  shapePoint = 0, shapeSquare = 1, shapeDisc = 2, shapeRing = 3,
                   shapeCrosshair = 4, shapeGlow = 5, shapeImage = 6, shapeRibbon = 7 END_ENUM;
ENUM(Align)        alignNone = 0, alignLaunch = 1, alignVelocity = 2 END_ENUM;
ENUM(SpawnEvent)     spawnOnDeath = 0, spawnOnCollision = 1, spawnWhileAlive = 2 END_ENUM;
ENUM(Flip)         flipOverLife = 0, flipAtRate = 1, flipToRandom = 2 END_ENUM;
ENUM(Sets)         setsVelocity = 0, setsAcceleration = 1, setsPosition = 2 END_ENUM;

// The per-particle inputs of a formula. Only a 3D layer has the last two.
ENUM(Input) inputX = 0, inputY = 1, inputVelocityX = 2, inputVelocityY = 3, inputAge = 4,
            inputLife = 5, inputTime = 6, inputKeyHigh = 7, inputKeyLow = 8, inputZ = 9,
            inputVelocityZ = 10 END_ENUM;

// An inherited tint multiplies a child's colour. A morphing tint fades out during assembly.
// A sampled one is the colour of a video's pixel at the particle's birth.
ENUM(Tint) tintNone = 0, tintInherited = 1, tintMorphing = 2, tintSampled = 3 END_ENUM;

// Points and stamps are scattered in any order; quads are blended in slot order.
ENUM(Method) drawNothing = 0, drawPoints = 1, drawStamps = 2, drawQuads = 3 END_ENUM;
// clang-format on

const int maxForces = 16;
const int maxObstacles = 16;
const int maxPictureObstacles = 8;
const int maxStops = 16;
const int rampCount = 4;
const int maxAge = 32767;
const int glowLevels = 6;
// Each level of the glow reaches this many pixels past the one before, so no light is cut off.
const int glowMargin = 2;

// One pass takes a particle through up to this many ticks, in registers.
const int maxTicksPerPass = 7;

// Every nonzero value in a formula has a magnitude between these two.
const float smallestNumber = 1e-18f;
const float largestNumber = 1e18f;

// The canvas has 16 steps for each 8-bit level, and headroom for 16 times white.
const float canvasWhite = 4080.0f;
const float canvasPeak = 65520.0f;

// A distance field stores this many steps for each texel of distance, and has a margin of this many
// texels around its picture.
const float distanceSteps = 32.0f;
const int distanceMargin = 4;

// Sums of weights stop here, so that a crowded pixel saturates instead of wrapping.
const uint sumCeiling = 1u << 30u;

// A particle is these words: position, velocity, key and clock. A pool stores its particles in
// blocks, column by column, so that neighbours in a warp or a register are neighbours in memory.
const int keyColumn = 4;
const int clockColumn = 5;
const int columnsIn2d = 6;
const int depthColumn = 6;
const int depthVelocityColumn = 7;
const int columnsIn3d = 8;
const uint blockSlots = 32u;

// Only layers that keep a colour from their birth, or that assemble, have these after their own.
const int tintExtra = 0;
const int flightExtra = 1;
const int mostExtras = 2;

// A perspective camera shows nothing that it would magnify more than this.
const float mostMagnification = 8.0f;

// Smoke is counted in two grids of this size. The first faces the light, and the second the camera.
const int volumeWidth = 128;
const int volumeHeight = 96;
const int volumeDepth = 96;
const int volumeCells = volumeWidth * volumeHeight * volumeDepth;
const int lightGrid = 0;
const int cameraGrid = 1;
// A volume holds a byte of transmittance for each cell of both grids, and then a sum for each.
const int firstVolumeSum = volumeCells / 2;
const int volumeWords = firstVolumeSum + 2 * volumeCells;
// Sums of smoke count this many steps for an optical depth of 1.
const float opticalSteps = 4096.0f;

// In an event's flags word, the SpawnEvent bits start above the 24 bits of colour.
const int firstSpawnEventBit = 24;

// These three keys are a layer's structure. The GPU compiles them in, so unused features are free.
struct BirthKey {
  int emitter;
  int aimsOutward;
  int addsVelocity;
  int clumps;
  int scatters;
  int sitesByKey;
  int samplesColor;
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
  int pictureCount;  // Image and text obstacles, which `obstacleCount` leaves out.
  int coupled;       // A field or a formula moves it.
  int landing;       // The ReleaseOrder in which particles land when they assemble.
  int hasParent;
  int hasChildren;
  int passesColorOn;
  int feelsCollisions;
  int diesOfCollision;
  int ribbons;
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
  int onlySpray;
  int perspective;
  int defocuses;
  int spreads;  // A point's samples are spread over a disc, by the lens or as a puff of smoke.
  int puffs;    // The size gives that disc's width.
  int veiled;   // Smoke hides it.
};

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

// The slots that may spawn in one tick: those whose phase is in [start, start + width).
BLOCK Births {
  uint first;  // The slots that take turns are [first, first + pool).
  uint pool;
  uint stride;   // A slot's phase is its index in the pool times `stride`.
  uint modulus;  // Phases wrap around at this value; 0 stands for 2^32.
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
  Interval velocityZ;
  Interval life;  // Ticks.
  vec4 at;
  vec4 before;       // The position one tick ago.
  vec4 orientation;  // The quaternion of its tilt and turn.
  vec2 axis;
  vec2 size;
  vec2 imageCorner;
  vec2 wipe;         // Its dot product with an offset gives a position in the release order.
  float imagePixel;  // Or one step of a model's coordinates.
  float depth;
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
  uint keptSites;  // A power of two. The layer never reaches the rest of its 2^siteBits sites.
  uint seed;
};

// A layer's links to its parent and children. Child slots map to parent slots round-robin.
BLOCK SubEmitterLink {
  int parents;
  float inverseParents;
  uint parentEvents;  // This and `ownEvents` are word offsets into the event buffer.
  uint ownEvents;
  uint parentColumns;
  uint awaited;   // The SpawnEvent bit that spawns this layer's particles.
  uint reported;  // The SpawnEvent bits that this layer's children wait for.
  float inherit;
  uint tintShare;  // The strength of the inherited colour, in the top byte.
  uint ring;       // The number of slots that take turns.
};

// How assembling particles fly to their homes. Times are in ticks from the start of emission.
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
  int lateness;  // The time at which a child is born.
  int shifts;    // Nonzero if the homes may have moved since the last tick.
};

BLOCK Kinematics {
  Interval angularSpeed;  // Turns a tick.
  Interval startRadius;
  Interval endRadius;
  vec4 center;
  vec2 stage;
  vec2 inverseStage;
  float dt;
  float tickRate;
  float floorLevel;
  float margin;
};

// The coordinate system and the time in which a formula is evaluated.
BLOCK FormulaFrame {
  vec4 at;
  vec4 scale;
  vec4 inverseScale;
  float time;
  float dt;
  float tickRate;
  float kept;  // With lag, the fraction of a particle's own velocity that is left after a tick.
  float inverseReachSquared;
  int ticksBack;  // 1 for a force, which is evaluated at the start of the tick.
  int acts;       // 0 while the pointer's button disables the force.
};

BLOCK Obstacle {
  Interval bounce;
  vec4 at;
  vec4 halfSize;
  vec4 orientation;
  vec2 axis;
  float friction;
  int kind;
};

// An image or text obstacle. Its lengths are in texels of its distance field.
BLOCK PictureObstacle {
  Interval bounce;
  vec2 at;
  vec2 axis;      // The direction of its x axis, times the texels in a stage pixel.
  vec2 atBefore;  // These two are as they were one tick ago.
  vec2 axisBefore;
  float texelSize;  // In stage pixels.
  float skin;       // The gap at which particles rest on it.
  float friction;
  float side;  // 1 keeps particles out, and -1 keeps them in.
  int width;   // 0 while it does not act.
  int height;
  int first;      // The index of its first texel in the table of all distance fields.
  int mostSteps;  // Of a trace. A constant would unroll its loop, which spills registers.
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

// What a camera adds to the affine map from the stage to the picture.
BLOCK Lens {
  vec4 forward;  // With a 1 after a position, this gives its depth behind the stage's centre.
  vec2 away;     // Pixels for each unit of z.
  vec2 center;   // Of the whole picture.
  float inverseDistance;  // 0 for a flat camera.
  float sharpMagnification;
  float blur;  // The radius of the blur in pixels, for each unit of difference in magnification.
  float mostBlur;
};

// The parameters for lighting a layer of smoke, and for finding a particle's cells in the volume.
BLOCK Lighting {
  vec4 across;  // With a 1 after a position, these three give it in the light's space.
  vec4 down;
  vec4 along;
  vec4 towardsLight;  // In w, how far off a model's surface its shadow is looked up.
  vec4 eye;           // The direction to the camera is xyz - position * w.
  vec4 color;
  vec4 ambient;
  vec4 cameraScale;   // From pixels and depth to the camera's space.
  float opacity;      // These three are steps of optical depth for one opaque particle: in a
  float lightShare;   // sample's pixel, in a central cell of the light's grid,
  float cameraShare;  // and in one of the camera's.
  float mostDeposit;
  float pointRadius;  // In pixels.
  float loosening;    // How much of a model's shading a particle loses in a tick.
  int ticksBehind;    // How far the particles that are deposited have yet to be stepped.
  uint blockStep;     // Every nth block of particles is deposited.
};

// The parameters for rasterising one layer.
BLOCK Raster {
  Interval scale;
  Lens lens;
  vec2 right;  // With `down` and `origin`, the affine map from the stage to the whole picture.
  vec2 down;
  vec2 origin;
  vec2 canvas;
  vec2 corner;  // The position of the canvas in the whole picture.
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
  int cells;       // The number of flipbook cells.
  int cellTexels;  // The texels in each cell, counting all mip levels.
};

// The parameters for drawing the part of an image that has not been released yet.
BLOCK Hold {
  Emitter emitter;  // The emitter as it was when the particles were born.
  Assembly assembly;
  vec4 tint;
  vec4 horizon;     // See withoutPerspective().
  vec2 texelRight;  // With the next two, the affine map from the canvas to texels.
  vec2 texelDown;
  vec2 texelOrigin;
  vec2 texelSize;  // With `firstTexel`, the map from texels to the emitter's coordinates.
  vec2 firstTexel;
  int width;
  int height;
  int left;  // The image covers at most [left, right) by [top, bottom).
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

const int mostMirrors = 64;
const int mostReflections = 7;

// A pixel's offset from `center` is reflected in each mirror that it lies in front of, and mapped
// by `right` and `down`. What then lies beyond `reach` is reflected back, and `origin` is added.
BLOCK Warp {
  vec4 mirrors[mostReflections];  // Unit normals, in x and y.
  vec2 center;
  vec2 right;
  vec2 down;
  vec2 reach;
  vec2 origin;
  int mirrorCount;
  int left;  // The source is dark outside the columns [left, end) and the rows [top, bottom).
  int end;
  int top;
  int bottom;
};

BLOCK Finish {
  vec4 background;  // Premultiplied.
  float glow;
  float glowSpread;
  float inverseGlowCell;
  float levels;  // 255 or 65535.
  int dither;
  int glowCell;
  int inLight;
  int backTop;  // Each plate is transparent outside the rows [top, bottom).
  int backBottom;
  int frontTop;
  int frontBottom;
};

// The parameters for pasting a backdrop or an overlay onto a plate.
BLOCK Paste {
  vec4 tint;  // Premultiplied.
  vec4 horizon;
  vec2 texelRight;  // With the next two, the affine map from the whole picture to texels.
  vec2 texelDown;
  vec2 texelOrigin;
  vec2 texelSize;  // In pixels.
  vec2 corner;     // The position of the plate in the whole picture.
  int width;
  int height;
  int left;  // The image covers at most [left, right) by [top, bottom) of the plate.
  int top;
  int right;
  int bottom;
  int aligned;  // Each texel lies exactly on a pixel.
};

// The parameters for shading a liquid's surface.
BLOCK Shading {
  Lattice lattice;
  vec4 color;
  vec4 background;  // Premultiplied.
  vec4 horizon;
  vec2 cellRight;  // With the next two, the affine map from the whole picture to cells.
  vec2 cellDown;
  vec2 cellOrigin;
  vec2 bendRight;  // How many pixels a full tilt along each of the mesh's axes shifts the view.
  vec2 bendDown;
  vec2 corner;     // The position of the plate in the whole picture.
  float cellSize;  // In pixels.
  float shine;
  int width;  // Of the plate.
  int height;
};

// One sub-frame's part in a frame's motion blur.
BLOCK Subframe {
  float weight;
  int isFirst;
  int isLast;
};

// The values that change from one GPU dispatch to the next.
BLOCK Batch {
  uint firstSlot;   // The first slot of the bound chunk of particles.
  uint firstIndex;  // The dispatch covers [firstIndex, endIndex) within that chunk.
  uint endIndex;
  uint rounds;  // Particles per invocation, from 1 to 32.
  uint now;
  int tickCount;
  int obstacleCount;
  int pictureCount;
  uint serial;  // Increases by one for every layer that is drawn.
  int sparse;
  int firstGroupRow;
  int vertical;
  uint blockStep;  // A deposit reads `blocks` blocks, which are `blockStep` blocks apart.
  uint blocks;
};
