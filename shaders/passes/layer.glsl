// One layer's plan and tables, as the shared math expects them. The host adds `form`, `ramps` and
// applyForces().

#ifdef READS_AHEAD
const bool readsAhead = true;
// Some drivers read a uniform afresh for each invocation once inside a loop or a branch.
layout(std140, binding = 0) uniform TickBlock { Tick plannedTick; };
layout(std140, binding = 1) uniform DrawingBlock { Drawing plannedDrawing; };
// An array constructor here crashes glslang 12, and a copy of a planned array is slower.
Tick[1] readTicks() {
  Tick one[1];
  one[0] = plannedTick;
  return one;
}
Tick ticks[1] = readTicks();
Drawing drawing = plannedDrawing;
#else
const bool readsAhead = false;
layout(std140, binding = 0) uniform TickBlock { Tick ticks[maxTicksPerPass]; };
layout(std140, binding = 1) uniform DrawingBlock { Drawing drawing; };
#endif

layout(std430, binding = 2) readonly restrict buffer SitePlaces { uint sitePlaces[]; };
layout(std430, binding = 3) readonly restrict buffer SiteColors { uint siteColors[]; };
layout(std430, binding = 4) readonly restrict buffer Texels { uint texels[]; };

uint sitePlace(uint index) { return sitePlaces[index]; }
uint siteColor(uint index) { return siteColors[index]; }
uint texel(int index) { return texels[index]; }

// States what a force's form rules out, so that the compiler drops the code for it.
Force specialised(Force force, bool varies, bool reaches, bool rests) {
  force.strength.span = varies ? force.strength.span : 0.0;
  force.inverseReachSquared = reaches ? force.inverseReachSquared : 0.0;
  force.kind = rests ? force.kind : 0;
  return force;
}
