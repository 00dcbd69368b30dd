// Particles that are born from others. At each tick, every slot of a parent layer leaves a row that
// says what became of it, and its children read that.

#pragma once

#include "shared/birthplace.glsl"
#include "shared/particle.glsl"

// An event has a particle's columns. In place of the clock are its RGB bytes, and on top a bit for
// each spawn event.
const int flagsColumn = clockColumn;
const uint colorBits = 0xffffffu;

Uint spawnEventBit(int spawnEvent, Bool happened) {
  return select(happened, Uint(1u << uint(firstSpawnEventBit + spawnEvent)), Uint(0u));
}

struct Event {
  Vec2 position;
  Vec2 velocity;
  Uint key;
  Uint color;
};

Uint parentOf(IN(Source) source, Uint slot) {
  return Uint(remainder(Int(slot), source.link.parents, source.link.inverseParents));
}

Uint parentsWord(IN(Source) source, Uint parent, int column) {
  return eventWord(source.events,
                   wordPlace(parent, column, uint(particleColumns)) + source.link.parentEvents);
}

// Whether the slot's parent calls for a child in it.
Bool isSpawnRequested(IN(Source) source, Uint slot) {
  Bool open = takesTurn(source.births, slot);
  return anyLane(open) ? open && (parentsWord(source, parentOf(source, slot), flagsColumn) &
                                  source.link.awaited) != 0u
                       : open;
}

Event eventFor(IN(Source) source, Uint slot) {
  Uint parentSlot = parentOf(source, slot);
  Row row;
  for (int column = 0; column < particleColumns; ++column) {
    row.words[column] = parentsWord(source, parentSlot, column);
  }
  Particle parent = unpackParticle(row, 0u);
  Event event;
  event.position = parent.position;
  event.velocity = parent.velocity;
  event.key = parent.key;
  event.color = row.words[flagsColumn] & colorBits;
  return event;
}
