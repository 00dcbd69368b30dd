// Without a blur, this draws the faded trail into the other framebuffer of the pair.

#include "shared/trails.glsl"

layout(std140, binding = 2) uniform FadingBlock { Fading fading; };
layout(rgba16ui, binding = 2) readonly uniform uimage2D trail;

out uvec4 result;

void main() {
  result = uvec4(ivec4(faded(fading, vec4(ivec4(imageLoad(trail, ivec2(gl_FragCoord.xy)))))));
}
