// The data that the host passes to the math of fields, through which particles interact.

#pragma once

// A density field only counts particles, for gradients that follow crowding.
// clang-format off
ENUM(FieldKind) fieldAir = 0, fieldLiquid = 1, fieldSlime = 2, fieldFlock = 3, fieldGravity = 4,
                fieldDensity = 5 END_ENUM;
// clang-format on

// Each plane has a border of zeros that is as wide as any stencil reads.
const int borderRows = 4;
const int borderColumns = 6;

// The speed limit on a mesh, in cells per tick. It bounds the sums of momentum.
const float fastestFlow = 16.0f;

// The planes of every field. A vector takes two, x and then y. The sums are integers.
const int densityPlane = 0;
const int carryPlane = 1;
const int massSum = 3;
const int momentumSum = 4;

// The planes of slime. Its density plane holds the scent.
const int smellPlane = 1;
const int laidPlane = 2;

// The planes of a flock.
const int momentumPlane = 6;
const int headingPlane = 8;
const int flockPlanes = 10;

// The planes of air and liquid. Velocities are in cells per tick, on a staggered (MAC) grid with x
// on each cell's left face and y on its top face.
const int flowPlane = 8;
const int roughFlowPlane = 10;  // The velocity before obstacles and pressure are applied.
const int openPlane = 12;
const int fillPlane = 14;
const int curlPlane = 15;
const int airPlanes = 16;
const int wetPlane = 15;
const int priorFlowPlane = 17;  // The velocity that the particles deposited.

// Liquid particles touch many planes, so these are interleaved cell by cell. Each axis has two
// planes for its mass and momentum, and four for the values that particles read.
const int faceSums = 4;
const int transferPlane = 19;

// The planes from which a liquid's surface is drawn. Four are interleaved, and the rest are
// scratch.
const int surfacePlane = 27;
const int outlinePlane = 31;
const int depthPlane = 32;
const int liquidPlanes = 34;

// A liquid's surface is drawn where its smoothed density crosses this.
const float drawnDensity = 0.42f;

// The planes of each level of the pressure solver.
const int conductancePlane = 0;
const int leakPlane = 2;
const int inverseDiagonalPlane = 3;
const int sourcePlane = 4;
const int scratchPlane = 5;
const int pressurePlane = 6;
const int spreadPlane = 7;
const int priorPressurePlane = 8;
const int solverPlanes = 9;

// The planes of each coarser level of the pyramid in pull.glsl.
const int pullPlanes = 3;

// Where a mesh lies on the stage, and where its planes lie in the scene's cell buffer.
BLOCK Lattice {
  vec2 origin;  // The centre of its first cell.
  vec2 spacing;
  vec2 inverseSpacing;
  int width;
  int height;
  int first;  // The word index of its first cell.
  int stride;
  int planeWords;
};

// The pointer, as a capsule around its path during one tick.
BLOCK Stirrer {
  vec2 from;
  vec2 path;
  vec2 velocity;
  float inversePathSquared;
  float inverseReachSquared;
  float grip;  // 0 while the pointer is neither moving nor pressed.
};

// Couples one layer to one field for one tick. Accelerations are already multiplied by dt.
BLOCK Coupling {
  Lattice lattice;
  Stirrer stirrer;
  vec2 center;
  vec2 stage;
  vec2 inverseStage;
  vec2 flowPerSpeed;  // Converts stage pixels per second to cells per tick.
  vec2 speedPerFlow;
  vec2 gravity;
  vec2 sensorAngle;  // This and `turn` are slime's angles, as (cos, sin).
  vec2 turn;
  float dt;
  float tickRate;
  float inverseReachSquared;
  float weight;  // What one particle adds to the sums.
  float densityPerSum;
  float kept;     // The fraction of a particle's own velocity that is left after a tick.
  float lasting;  // The fraction of the field's contents that is left after a tick.
  float heat;
  float curl;
  float speed;
  float sight;
  float wander;
  float spread;
  float inverseCapacity;
  float pull;
  float push;
  float homing;
  float inverseRange;
  uint seed;
  int kind;
  int acts;  // 0 while the pointer's button disables the force.
};

BLOCK Sweep {
  Lattice mesh;
  Lattice other;
  int from;  // This and `to` select the planes of a pass that can work on several.
  int to;
  float gain;
};
