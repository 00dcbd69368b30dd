// Builds a level of the glow from the level of twice its size.

#include "passes/pyramid.glsl"

layout(rgba32f, binding = 4) writeonly uniform image2D level;

vec4 lightAt(int x, int y) {
  bool inside = min(x, y) >= 0 && isWithin(ivec2(x, y), imageSize(glow));
  return inside ? glowAt(x, y) : vec4(0.0);
}

vec4 across(int x, int y) {
  return halved(lightAt(x, y), lightAt(x + 1, y), lightAt(x + 2, y), lightAt(x + 3, y),
                lightAt(x + 4, y), lightAt(x + 5, y));
}

void main() {
  int x = firstToHalve(ownPixel().x);
  int y = firstToHalve(ownPixel().y);
  imageStore(level, ownPixel(),
             halved(across(x, y), across(x, y + 1), across(x, y + 2), across(x, y + 3),
                    across(x, y + 4), across(x, y + 5)));
}
