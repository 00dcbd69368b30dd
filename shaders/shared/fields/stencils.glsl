#pragma once

#include "shared/fields/air.glsl"
#include "shared/fields/flock.glsl"
#include "shared/fields/liquid.glsl"
#include "shared/fields/pull.glsl"
#include "shared/fields/scent.glsl"
