// Steps particles through the plan's ticks, in registers, and draws them.

#include "passes/columns.glsl"
#include "passes/layer.glsl"
#include "shared/birth.glsl"
#include "shared/events.glsl"
#include "variant_drawing.glsl"

layout(local_size_x = 256) in;
const uint stride = gl_WorkGroupSize.x;

// Draws one particle between two ticks, and stores nothing.
void preview(uint index) {
  uint slot = batch.firstSlot + index;
  Style style = layerStyle();
  Particle p = withExtras(index, unpackParticle(loadRow(index), batch.now));
  if (looksAhead(drawingKey, style.raster.between)) {
    p = betweenTicks(sourceAt(0), dynamicsAt(0), slot, p, style.raster.between);
  }
  drawParticle(style, sourceAt(0), slot, index - batch.firstIndex, asShown(drawingKey, p));
}

// Steps one particle per invocation. The style is read after the loop, to save registers.
void takeSeveralTicks(uint index) {
  uint slot = batch.firstSlot + index;
  Row row = loadRow(index);
  Particle p = withExtras(index, unpackParticle(row, batch.now));
  for (int t = 0; t < batch.tickCount; ++t) {
    Source source = sourceAt(t);
    Dynamics dynamics = dynamicsAt(t);
    StepResult result = stepSlot(source, dynamics, slot, p);
    p = result.reborn ? nextParticle(source, dynamics, slot, p.key) : result.survivor;
  }
  storeExtras(index, p);
  storeRow(index, packParticle(p, batch.now + uint(batch.tickCount)), row);
  drawParticle(layerStyle(), sourceAt(lastTick()), slot, index - batch.firstIndex,
               asShown(drawingKey, p));
}

void writeEvent(Style style, Source source, Dynamics dynamics, uint slot, StepResult result) {
  Row event;
  event.words[flagsColumn] = 0u;
  if ((result.spawnEvents & source.link.reported) != 0u) {
    event = eventOf(style, source, dynamics, slot, result);
    for (int column = 0; column < particleColumns; ++column) {
      if (column != flagsColumn) {
        putEventWord(source.link.ownEvents + wordPlace(slot, column, particleColumns),
                     event.words[column]);
      }
    }
  }
  putEventWord(source.link.ownEvents + wordPlace(slot, flagsColumn, particleColumns),
               event.words[flagsColumn]);
}

// Spawning is slow and rare, and one spawn would stall its whole warp. So each invocation steps
// several particles, one work group apart, and handles all of their spawns at the end.
void takeOneTick(uint first) {
  uint end = min(first + stride * batch.rounds, batch.endIndex);
  uint after = batch.now + 1u;

  uint due = 0u;
  for (uint index = first, bit = 1u; index < end; index += stride, bit <<= 1) {
    uint slot = batch.firstSlot + index;
    // Read before the loop, these would all be held in registers throughout it.
    Source source = sourceAt(0);
    Dynamics dynamics = dynamicsAt(0);
    Style style = layerStyle();
    Row row = loadRow(index);
    Particle p = withExtras(index, unpackParticle(row, batch.now));
    StepResult result = stepSlot(source, dynamics, slot, p);
    p = result.survivor;
    due |= result.reborn ? bit : 0u;
    if (KEY(dynamics).hasChildren != 0) {
      writeEvent(style, source, dynamics, slot, result);
    }
    storeRow(index, packParticle(p, after), row);
    drawParticle(style, source, slot, index - batch.firstIndex, asShown(KEY(style), p));
  }
  for (; due != 0u; due &= due - 1u) {
    uint index = first + uint(findLSB(due)) * stride;
    Row row = loadRow(index);
    Particle child =
        nextParticle(sourceAt(0), dynamicsAt(0), batch.firstSlot + index, row.words[keyColumn]);
    storeRow(index, packParticle(child, after), row);
    storeExtras(index, child);
    drawParticle(layerStyle(), sourceAt(0), batch.firstSlot + index, index - batch.firstIndex,
                 asShown(drawingKey, child));
  }
}

void main() {
  uint first = batch.firstIndex + gl_WorkGroupID.x * stride * batch.rounds + gl_LocalInvocationID.x;
  if (first >= batch.endIndex) {
    return;
  }
  if (previews) {
    preview(first);
  } else if (severalTicks) {
    takeSeveralTicks(first);
  } else {
    takeOneTick(first);
  }
}
