// The loops over particles.

Particle loadParticle(const cpu::Block& block, uint lane) {
  return unpackParticle({load(block.x + lane), load(block.y + lane)},
                        {load(block.vx + lane), load(block.vy + lane)}, load(block.key + lane),
                        load(block.clock + lane));
}

/// Only a birth changes a key, so its cache lines stay clean.
void storeSurvivor(cpu::Block& block, uint lane, const Particle& p) {
  store(block.x + lane, p.position.x);
  store(block.y + lane, p.position.y);
  store(block.vx + lane, p.velocity.x);
  store(block.vy + lane, p.velocity.y);
  store(block.clock + lane, packClock(p));
}

/// Particles that stay in a core's own cache while tick after tick, and then the drawing, pass over
/// them. Short loops keep the processor busier than one that does everything.
struct Run {
  static constexpr uint length = 4096;  // Enough for a tick's births to fill most of a bundle.

  cpu::Slots slots;
  alignas(64) float travelX[length];
  alignas(64) float travelY[length];
  alignas(64) uint due[length + laneCount];  ///< Slots that are to be reborn.
  uint dueCount;
};

/// Calls visit(first slot, block, lane) for each bundle of a run, which is `cold` on its first
/// pass.
template <class Visit>
void forEachBundle(cpu::Block* blocks, cpu::Slots slots, bool cold, Visit visit) {
  constexpr int blocksAhead = 6;
  for (uint first = slots.first; first < slots.end; first += laneCount) {
    cpu::Block& block = blocks[first / cpu::Block::length];
    const uint lane = first % cpu::Block::length;
    if (cold && lane == 0) {
      const auto* ahead = reinterpret_cast<const char*>(&block + blocksAhead);
#pragma GCC unroll 12
      for (std::size_t line = 0; line < sizeof block; line += 64) {
        __builtin_prefetch(ahead + line);
      }
    }
    visit(first, block, lane);
  }
}

[[gnu::flatten, gnu::noinline]] void moveRun(const cpu::LayerJob& job, int t, Run& run) {
  LayerMath math(job);
  const cpu::Slots slots = run.slots;
  const bool draws = job.form.streaks != 0;
  uint dueCount = 0;
  forEachBundle(job.blocks, slots, t == 0, [&](uint first, cpu::Block& block, uint lane) {
    const LayerMath::Fate fate =
        math.fateOf(t, Uint(counting(0)) + first, loadParticle(block, lane));
    storeSurvivor(block, lane, fate.survivor);
    if (draws) {
      store(run.travelX + (first - slots.first), fate.survivor.travel.x);
      store(run.travelY + (first - slots.first), fate.survivor.travel.y);
    }
    for (std::uint64_t lanes = laneBits(fate.reborn); lanes != 0; lanes &= lanes - 1) {
      run.due[dueCount++] = first + __builtin_ctzll(lanes);
    }
  });
  run.dueCount = dueCount;
}

/// Births are long and scattered, so they are gathered into full bundles.
[[gnu::flatten, gnu::noinline]] void bearRun(const cpu::LayerJob& job, int t, Run& run) {
  LayerMath math(job);
  for (uint done = 0; done < run.dueCount; done += laneCount) {
    const uint* slots = run.due + done;
    const uint count = run.dueCount - done < laneCount ? run.dueCount - done : laneCount;
    const auto blockOf = [&](uint i) -> cpu::Block& {
      return job.blocks[slots[i] / cpu::Block::length];
    };
    alignas(64) uint lastKeys[laneCount]{};
    for (uint i = 0; i < count; ++i) {
      lastKeys[i] = blockOf(i).key[slots[i] % cpu::Block::length];
    }
    const Particle children =
        math.successor(t, select(Uint(counting(0)) < count, load(slots), Uint(0U)), load(lastKeys));
    alignas(64) cpu::Block born;
    storeSurvivor(born, 0, children);
    store(born.key, children.key);
    for (uint i = 0; i < count; ++i) {
      cpu::Block& block = blockOf(i);
      const uint lane = slots[i] % cpu::Block::length;
      block.x[lane] = born.x[i];
      block.y[lane] = born.y[i];
      block.vx[lane] = born.vx[i];
      block.vy[lane] = born.vy[i];
      block.key[lane] = born.key[i];
      block.clock[lane] = born.clock[i];
      run.travelX[slots[i] - run.slots.first] = run.travelY[slots[i] - run.slots.first] = 0;
    }
  }
}

/// Takes each run through the job's ticks, and then calls use(run).
template <class Use>
void forEachRun(const cpu::LayerJob& job, cpu::Slots slots, Use use) {
  Run run;
  for (uint first = slots.first; first < slots.end; first += Run::length) {
    run.slots = {first, slots.end - first < Run::length ? slots.end : first + Run::length};
    for (int t = 0; t < job.tickCount && !job.previews; ++t) {
      moveRun(job, t, run);
      bearRun(job, t, run);
    }
    use(run);
  }
}

/// Steps the slots, and hands each bundle with any life in it to use(slot, particle), in order.
template <class Use>
void forEachParticle(LayerMath& math, cpu::Slots slots, Use use) {
  const cpu::LayerJob job = math.job;
  forEachRun(math.job, slots, [&](const Run& run) {
    forEachBundle(job.blocks, run.slots, job.previews,
                  [&](uint first, const cpu::Block& block, uint lane) {
                    const Uint slot = Uint(counting(0)) + first;
                    Particle p = loadParticle(block, lane);
                    p.life = select(slot < job.count, p.life, Int(0));
                    if (!anyLane(isAlive(p))) {
                      return;
                    }
                    if (job.previews) {
                      p = math.betweenTicks(0, slot, p);
                    } else if (job.form.streaks != 0) {
                      p.travel = {load(run.travelX + (first - run.slots.first)),
                                  load(run.travelY + (first - run.slots.first))};
                    }
                    use(slot, p);
                  });
  });
}

void step(const cpu::LayerJob& job, cpu::Slots slots) {
  forEachRun(job, slots, [](const Run& /*undrawn*/) {});
}

/// Points wait here until there are enough to file in one tight scalar loop.
struct PointQueue {
  static constexpr int length = 512;
  alignas(64) cpu::PointRecord records[length];
  alignas(64) uint bands[length];
  int count = 0;

  [[gnu::noinline]] void fileInto(cpu::Bins<cpu::PointRecord>& target) {
    cpu::Bins<cpu::PointRecord> bins = target;
    for (int i = 0, end = count; i < end; ++i) {
      // There are too many bands for the processor to foresee their writes.
      __builtin_prefetch(bins.records + bins.cursors[bands[i]] + 16, 1);
      bins.push(bands[i], records[i]);
    }
    target = bins;
    count = 0;
  }
};

[[gnu::flatten]] void binPoints(const cpu::LayerJob& job, cpu::Slots slots, cpu::Banding banding,
                                cpu::Bins<cpu::PointRecord>& bins) {
  LayerMath math(job);
  PointQueue queue;
  const int lastTick = job.tickCount - 1;
  const bool adds = job.form.blend == blendAdd;
  forEachParticle(math, slots, [&](Uint slot, const Particle& p) {
    const Uint payload = math.pointPayload(lastTick, slot, p);
    const Uint low = adds ? (payload & 0xffU) | ((payload & 0xff00U) << 8U) : payload;
    const Uint high = adds ? payload >> 16U : Uint(0U);
    for (int sample = 0; sample < math.drawing.samples; ++sample) {
      const Vec2 pixel = math.samplePlace(p, sample);
      const Bool shows = isAlive(p) && payload != 0U && math.isOnCanvas(pixel);
      const Int x(select(shows, pixel.x, Float(0.0F)));
      const Int y(select(shows, pixel.y, Float(0.0F)));
      const Int place = (y & ((1 << banding.shift) - 1)) * banding.stride + x;
      storePairs(queue.records + queue.count, {low, high | (Uint(place) << 16U)});
      store(queue.bands + queue.count, Uint(select(shows, y >> banding.shift, Int(banding.count))));
      queue.count += laneCount;
      if (queue.count == PointQueue::length) {
        queue.fileInto(bins);
      }
    }
  });
  queue.fileInto(bins);
}

[[gnu::flatten]] void binSprites(const cpu::LayerJob& job, cpu::Slots slots, cpu::Banding banding,
                                 cpu::Bins<cpu::SpriteRecord>& bins) {
  LayerMath math(job);
  forEachParticle(math, slots, [&](Uint slot, const Particle& p) {
    const LayerMath::Sprite s = math.spriteOf(job.tickCount - 1, slot, p);
    const LayerMath::Bounds bounds = math.boundsOf(s);
    const Bool shows = bounds.left < bounds.right && bounds.top < bounds.bottom;
    for (std::uint64_t lanes = laneBits(shows); lanes != 0; lanes &= lanes - 1) {
      const int i = __builtin_ctzll(lanes);
      const auto edge = [i](Int lanesOfEdge) { return static_cast<std::int16_t>(lanesOfEdge[i]); };
      const cpu::SpriteRecord record{{s.color.x[i], s.color.y[i], s.color.z[i], s.color.w[i]},
                                     {s.center.x[i], s.center.y[i]},
                                     {s.axis.x[i], s.axis.y[i]},
                                     s.radius[i],
                                     edge(bounds.left),
                                     edge(bounds.top),
                                     edge(bounds.right),
                                     edge(bounds.bottom)};
      for (int band = record.top >> banding.shift; band <= (record.bottom - 1) >> banding.shift;
           ++band) {
        bins.push(band, record);
      }
    }
  });
}

[[gnu::flatten]] void colors(const cpu::LayerJob& job, const cpu::Block& block, uint slot,
                             uint* bytes) {
  LayerMath math(job);
  for (uint lane = 0; lane < cpu::Block::length; lane += laneCount) {
    store(bytes + lane,
          packColor(math.colorOf(0, Uint(counting(0)) + (slot + lane), loadParticle(block, lane))));
  }
}
