// Sub-emitters spawn particles from the particles of a parent layer. At each tick, every parent
// slot writes an event row, which its child slots read.

#pragma once

#include "shared/birthplace.glsl"
#include "shared/particle.glsl"

// An event row has a particle's columns, but RGB bytes and the SpawnEvent bits replace the clock.
const int flagsColumn = clockColumn;
const uint colorBits = 0xffffffu;

Uint spawnEventBit(int spawnEvent, Bool happened) {
  return select(happened, Uint(1u << uint(firstSpawnEventBit + spawnEvent)), Uint(0u));
}

struct Event {
  Vec position;
  Vec velocity;
  Uint key;
  Uint color;
};

Uint parentOf(IN(Source) source, Uint slot) {
  return Uint(remainder(Int(slot), source.link.parents, source.link.inverseParents));
}

Uint parentsWord(IN(Source) source, Uint parent, int column) {
  return eventWord(source.events,
                   wordPlace(parent, column, source.link.parentColumns) + source.link.parentEvents);
}

// True if it is the slot's turn and its parent has reported the event that the layer spawns on.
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
    // A 2D parent lies in the plane z = 0.
    bool exists = column < columnsIn2d || source.link.parentColumns > uint(columnsIn2d);
    row.words[column] = exists ? parentsWord(source, parentSlot, column) : Uint(0u);
  }
  Particle parent = unpackParticle(row, 0u);
  Event event;
  event.position = parent.position;
  event.velocity = parent.velocity;
  event.key = parent.key;
  event.color = row.words[flagsColumn] & colorBits;
  return event;
}
