// The loops that move particles.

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

/// The form without the rarer ways of moving. Most layers lose nothing by this, and a loop that is
/// compiled for it keeps its particles in registers.
Form plain(Form form) {
  form.motion = moveFree;
  form.release = releaseNone;
  form.movesFirst = form.snaps = form.wraps = form.diesOfPlace = 0;
  form.needsHome = form.obstacleCount = 0;
  return form;
}

bool isPlain(const Form& form) {
  const Form stripped = plain(form);
  return std::memcmp(&form, &stripped, sizeof form) == 0;
}

template <bool Plain>
[[gnu::flatten, gnu::noinline]] void moveRun(const cpu::LayerJob& job, int t, Run& run) {
  LayerMath math(job, Plain ? plain(job.form) : job.form);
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
      if (job.form.streaks != 0) {
        run.travelX[slots[i] - run.slots.first] = run.travelY[slots[i] - run.slots.first] = 0;
      }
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
      (isPlain(job.form) ? moveRun<true> : moveRun<false>)(job, t, run);
      bearRun(job, t, run);
    }
    use(run);
  }
}

void step(const cpu::LayerJob& job, cpu::Slots slots) {
  forEachRun(job, slots, [](const Run& /*undrawn*/) {});
}
