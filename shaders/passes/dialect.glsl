// What shaders/shared needs to compile as GLSL. src/kernel/dialect.hpp is its C++ twin.

#define Float float
#define Int int
#define Uint uint
#define Bool bool
#define Vec2 vec2
#define Vec3 vec3
#define Vec4 vec4

// The host defines DIMENSIONS.
#if DIMENSIONS == 3
#define vec vec3
#else
#define vec vec2
#endif
#define Vec vec
const int dimensions = DIMENSIONS;

#define IN(Type) Type
#define UNUSED(name) name
#define BLOCK struct
#define ENUM(name) const int
#define END_ENUM

// KEY() gives a compile-time constant here. Drivers then drop unused code before they inline it,
// and compile four times as fast.
#define KEY(argument) argument##Key
#define sourceKey birthKey
#define dynamicsKey motionKey
#define styleKey drawingKey
#define brushKey drawingKey
#define rampsKey rampKeys

// GLSL has no pointers, so a handle to one of a plan's arrays is an index.
#define Table uint
#define Gradients int
#define Obstacles int
#define Couplings int
#define Formulas int
#define Cells int
#define Events int
#define PoolWords int
#define Plate int
#define CanvasPixels int

bool anyLane(bool condition) { return condition; }

float select(bool condition, float a, float b) { return condition ? a : b; }
int select(bool condition, int a, int b) { return condition ? a : b; }
uint select(bool condition, uint a, uint b) { return condition ? a : b; }
vec2 select(bool condition, vec2 a, vec2 b) { return condition ? a : b; }
vec3 select(bool condition, vec3 a, vec3 b) { return condition ? a : b; }
vec4 select(bool condition, vec4 a, vec4 b) { return condition ? a : b; }
