// Steps particles through the plan's ticks, in registers, and draws them.

layout(local_size_x = 256) in;

struct Quad {
  vec4 color;
  vec4 centerAndAxis;
  uvec2 corners;
  float radius;
};
layout(std430, binding = 5) writeonly restrict buffer Quads { Quad quads[]; };

void drawPoint(uint slot, Particle p) {
  uint payload = pointPayload(lastTick(), slot, p);
  uint light = packLight(uvec3(payload, payload >> 8, payload >> 16) & 255u);
  for (int i = 0; i < (form.streaks != 0 ? drawing.samples : 1); ++i) {
    vec2 pixel = samplePlace(p, i);
    if (payload != 0u && isOnCanvas(pixel)) {
      if (holdsLight) {
        holdLight(ivec2(pixel), light);
      } else if (form.blend == blendAdd) {
        addLight(ivec2(pixel), light);
      } else {
        claim(ivec2(pixel), slot);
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
      uint light = packLight(uvec3(stampWeights(sprite, mask, x, y).rgb));
      if (form.blend == blendAdd && light != 0u) {
        addLight(ivec2(x, y), light);
      } else if (form.blend == blendReplace && replaces(mask)) {
        claim(ivec2(x, y), slot);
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

void show(uint index, Particle p) {
  uint slot = batch.firstSlot + index;
  if (form.method == drawQuads) {
    quads[index - batch.firstIndex] = quadOf(slot, p);
  } else if (form.method == drawPoints && isAlive(p)) {
    drawPoint(slot, p);
  } else if (form.method == drawStamps && isAlive(p)) {
    drawStamp(slot, p);
  }
}

// Returns false, having done nothing, if the slot is due for a birth that can be put off.
bool stepAndShow(uint index) {
  uint slot = batch.firstSlot + index;
  Particle p = loadParticle(index);
  bool done = true;
  if (previews) {
    p = betweenTicks(0, slot, p);
  } else if (severalTicks) {
    for (int t = 0; t < batch.tickCount; ++t) {
      Fate fate = fateOf(t, slot, p);
      p = fate.reborn ? successor(t, slot, p.key) : fate.survivor;
    }
  } else {
    Fate fate = fateOf(0, slot, p);
    p = fate.survivor;
    done = !fate.reborn;
  }
  if (done && !previews) {
    storeParticle(index, p, severalTicks);
  }
  if (done) {
    show(index, p);
  }
  return done;
}

// Births are long and rare, and one would hold up its whole warp. So an invocation takes several
// particles, a work group apart, and sees to their births together at the end.
void main() {
  const uint stride = gl_WorkGroupSize.x;
  uint first = batch.firstIndex + gl_WorkGroupID.x * stride * batch.rounds + gl_LocalInvocationID.x;
  uint due = 0u;
  uint turn = 0u;
  // These loops test last, because some drivers run the body once more after a test at the top.
  do {
    uint end = holdsLight ? min(turn + mostHeld, batch.rounds) : batch.rounds;
    do {
      uint index = first + turn * stride;
      if (index < batch.endIndex && !stepAndShow(index)) {
        due |= 1u << turn;
      }
    } while (++turn < end);
    releaseLight();
  } while (turn < batch.rounds);
  for (; due != 0u; due &= due - 1u) {
    uint index = first + uint(findLSB(due)) * stride;
    Particle child = successor(0, batch.firstSlot + index, loadParticle(index).key);
    storeParticle(index, child, true);
    show(index, child);
    releaseLight();
  }
}
