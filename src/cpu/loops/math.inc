// The shared math that needs no plan, in the order in which it builds on itself.
// clang-format off
#include "shared/exact.glsl"
#include "shared/random.glsl"
#include "shared/noise.glsl"
#include "shared/forces.glsl"
#include "shared/obstacles.glsl"
#include "shared/emitters.glsl"
#include "shared/particle.glsl"
#include "shared/color.glsl"
#include "shared/trails.glsl"
#include "shared/glow.glsl"
#include "shared/look.glsl"
// clang-format on
