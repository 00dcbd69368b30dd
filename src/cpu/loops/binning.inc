// The loops that sort stepped particles into bands of the picture.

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
