// Steps one particle through the plan's ticks, in registers, and draws it.

layout(local_size_x = 256) in;

// For adding, the low bits of a pixel's three sums, and how often each has carried.
// For replacing, the highest slot that reached the pixel, plus 1.
layout(r32ui, binding = 0) uniform restrict uimage2D sums;
layout(r32ui, binding = 1) uniform restrict uimage2DArray carries;

struct Quad {
  vec4 color;
  vec4 centerAndAxis;
  uvec2 corners;
  float radius;
};
layout(std430, binding = 5) writeonly restrict buffer Quads { Quad quads[]; };

void countCarry(ivec2 pixel, int channel) {
  imageAtomicAdd(carries, ivec3(pixel, channel), 1u);
}

// One atomic adds all three channels. The old value shows which of them carried, which is rare.
void addLight(ivec2 pixel, uvec3 weights) {
  uint addend = weights.r | weights.g << greenShift | weights.b << blueShift;
  uint before = imageAtomicAdd(sums, pixel, addend);
  uint after = before + addend;
  uint carried = before ^ addend ^ after;
  if ((carried & 1u << greenShift) != 0u) {
    countCarry(pixel, 0);
  }
  if ((carried & 1u << blueShift) != 0u) {
    countCarry(pixel, 1);
  }
  if (after < before) {
    countCarry(pixel, 2);
  }
}

void drawPoint(uint slot, Particle p) {
  uint payload = pointPayload(lastTick(), slot, p);
  for (int i = 0; i < (form.streaks != 0 ? drawing.samples : 1); ++i) {
    vec2 pixel = samplePlace(p, i);
    if (payload != 0u && isOnCanvas(pixel)) {
      if (form.blend == blendAdd) {
        addLight(ivec2(pixel), uvec3(payload, payload >> 8, payload >> 16) & 255u);
      } else {
        imageAtomicMax(sums, ivec2(pixel), slot + 1u);
      }
    }
  }
}

void drawStamp(uint slot, Particle p) {
  Sprite sprite = spriteOf(lastTick(), slot, p);
  Bounds bounds = boundsOf(sprite);
  for (int y = bounds.top; y < bounds.bottom; ++y) {
    for (int x = bounds.left; x < bounds.right; ++x) {
      vec4 mask = spriteMask(sprite, x, y);
      uvec3 weights = uvec3(stampWeights(sprite, mask, x, y).rgb);
      if (form.blend == blendAdd && weights != uvec3(0u)) {
        addLight(ivec2(x, y), weights);
      } else if (form.blend == blendReplace && replaces(mask)) {
        imageAtomicMax(sums, ivec2(x, y), slot + 1u);
      }
    }
  }
}

Quad quadOf(uint slot, Particle p) {
  Sprite sprite = spriteOf(lastTick(), slot, p);
  Bounds bounds = boundsOf(sprite);
  uvec2 corners = uvec2(bounds.left | bounds.top << 16, bounds.right | bounds.bottom << 16);
  return Quad(sprite.color, vec4(sprite.center, sprite.axis), corners, sprite.radius);
}

void main() {
  uint index = firstIndex + gl_GlobalInvocationID.x;
  if (index >= endIndex) {
    return;
  }
  uint slot = firstSlot + index;
  Particle p = loadParticle(index);
  if (previews) {
    p = betweenTicks(0, slot, p);
  } else {
    for (int t = 0; t <= lastTick(); ++t) {
      p = advance(t, slot, p);
    }
    motions[index] = vec4(p.position, p.velocity);
    lives[index] = uvec2(p.key, packClock(p));
  }

  if (form.method == drawQuads) {
    quads[gl_GlobalInvocationID.x] = quadOf(slot, p);
  } else if (form.method == drawPoints && isAlive(p)) {
    drawPoint(slot, p);
  } else if (form.method == drawStamps && isAlive(p)) {
    drawStamp(slot, p);
  }
}
