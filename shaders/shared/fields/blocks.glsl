// What the host tells the math of fields, through which particles act on each other.

#pragma once

// A density only counts particles, for a colour to follow.
// clang-format off
ENUM(FieldKind) fieldAir = 0, fieldLiquid = 1, fieldSlime = 2, fieldFlock = 3, fieldGravity = 4,
                fieldDensity = 5 END_ENUM;
// clang-format on

// Each plane has this many zeros around it, as far as any stencil reads.
const int borderRows = 4;
const int borderColumns = 6;

// No velocity on a mesh is more cells a tick than this, which bounds the sums of momentum.
const float fastestFlow = 16.0f;

// The planes of every field. A vector takes two, for x and then y. The sums are whole numbers.
const int densityPlane = 0;
const int carryPlane = 1;
const int massSum = 3;
const int momentumSum = 4;

// Slime's, whose density is its scent.
const int smellPlane = 1;
const int laidPlane = 2;

// A flock's.
const int momentumPlane = 6;
const int headingPlane = 8;
const int flockPlanes = 10;

// Those of air and liquid. They keep x on each cell's left face and y on its top, in cells a tick.
const int flowPlane = 8;
const int roughFlowPlane = 10;  // Before obstacles and pressure have had their say.
const int openPlane = 12;
const int fillPlane = 14;
const int curlPlane = 15;
const int airPlanes = 16;
const int wetPlane = 15;
const int priorFlowPlane = 17;  // As the particles left it.

// A liquid's particles touch so many planes that these are interleaved together, cell by cell. Each
// axis has two for its mass and momentum, and four for what particles read.
const int faceSums = 4;
const int transferPlane = 19;
const int liquidPlanes = 27;

// Those of each level of a pressure solver.
const int conductancePlane = 0;
const int leakPlane = 2;
const int inverseDiagonalPlane = 3;
const int sourcePlane = 4;
const int scratchPlane = 5;
const int pressurePlane = 6;
const int spreadPlane = 7;
const int priorPressurePlane = 8;
const int solverPlanes = 9;

// Those of each coarser level of a pull.
const int pullPlanes = 3;

// Where a mesh lies on the stage, and where its planes lie among a scene's cells.
BLOCK Lattice {
  vec2 origin;  // The centre of its first cell.
  vec2 spacing;
  vec2 inverseSpacing;
  int width;
  int height;
  int first;  // The word of its first cell.
  int stride;
  int planeWords;
};

// The pointer, as a rod that is drawn along one tick's path.
BLOCK Stirrer {
  vec2 from;
  vec2 path;
  vec2 velocity;
  float inversePathSquared;
  float inverseReachSquared;
  float grip;  // 0 while it neither moves nor is pressed.
};

// How one layer meets one field at one tick. Accelerations are already times the tick's length.
BLOCK Coupling {
  Lattice lattice;
  Stirrer stirrer;
  vec2 center;
  vec2 stage;
  vec2 inverseStage;
  vec2 flowPerSpeed;  // From stage pixels a second to cells a tick,
  vec2 speedPerFlow;  // and back.
  vec2 gravity;
  vec2 sensorAngle;  // The angles at which slime smells and turns, as (cos, sin).
  vec2 turn;
  float dt;
  float tickRate;
  float inverseReachSquared;
  float weight;         // What one particle adds to the sums.
  float densityPerSum;  // What a sum of 1 stands for.
  float kept;           // The share of a particle's own velocity that outlasts the tick.
  float lasting;        // The same, of what the field holds.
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
  int acts;  // 0 while the pointer's button holds it off.
};

// One stencil pass over one mesh.
BLOCK Sweep {
  Lattice mesh;
  Lattice other;
  int from;  // Planes, for passes that serve several.
  int to;
  float gain;
};
