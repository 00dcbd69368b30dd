// One layer's plan and tables, as the shared math expects them. The host adds `form`, `ramps` and
// applyForces().

layout(std140, binding = 0) uniform TickBlock { Tick ticks[maxTicksPerPass]; };
layout(std140, binding = 1) uniform DrawingBlock { Drawing drawing; };

layout(std430, binding = 2) readonly restrict buffer SitePlaces { uint sitePlaces[]; };
layout(std430, binding = 3) readonly restrict buffer SiteColors { uint siteColors[]; };
layout(std430, binding = 4) readonly restrict buffer Texels { uint texels[]; };

uint sitePlace(uint index) { return sitePlaces[index]; }
uint siteColor(uint index) { return siteColors[index]; }
uint texel(int index) { return texels[index]; }
