// The loops that step particles, and sort them into bands of the picture.

#define SPINDRIFT_REGISTERS 2

#include "cpu/loops/step.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA::SPINDRIFT_SPACE {

namespace {

[[gnu::flatten, gnu::noinline]] void interpolate(const LayerJob& job, const Source& source,
                                                 const Dynamics& dynamics, Uint slot, Particle& p) {
  p = betweenTicks(source, dynamics, slot, p, job.drawing->raster.between);
}

[[gnu::flatten, gnu::noinline]] Sprite ribbonPiece(const LayerJob& job, Uint slot) {
  return ribbonPieceOf(styleOf(job), sourceOf(job, 0), {job.words, uint(job.columns), job.now},
                       slot);
}

/// Turns what isDrawnPlainly() guarantees into constants, so the compiler drops the other code.
LayerJob asPlain(LayerJob job) {
  job.columns = particleColumns;
  job.key.motion.landing = releaseNone;
  DrawingKey& key = job.key.drawing;
  key.assembles = key.tint = key.stretches = key.flips = key.smooths = key.onlySpray = 0;
  key.defocuses = 0;
  key.perspective = dimensions == 3 ? 1 : 0;
  key.spreads = dimensions == 3 ? key.spreads : 0;
  return job;
}

/// Steps the slots, and calls use(source, slot, particle) for each bundle with a living particle.
/// `job` is a local copy of `plan`, which the compiler can keep in registers.
template <class Use>
void forEachParticle(const LayerJob& plan, const LayerJob& job, Slots slots, Use use) {
  const Source source = sourceOf(job, job.tickCount - 1);
  Dynamics dynamics = dynamicsOf(job, 0);
  const uint now = job.now + (job.previews ? 0 : job.tickCount);
  forEachRun(plan, slots, [&](Run& run) {
    for (uint first = run.slots.first; first < run.slots.end; first += laneCount) {
      // Drawing leaves the memory bus idle, so prefetch the next run now.
      prefetchAhead<Cache::second>(job, first, Run::length);
      Uint slot = Uint(counting(0)) + first;
      Particle p = loadParticle(job, wordsOf(job, first), now);
      p.life = select(slot < job.count, p.life, Int(0));
      if (!anyLane(isAlive(p))) {
        continue;
      }
      if (job.previews && looksAhead(job.key.drawing, job.drawing->raster.between)) {
        Particle ahead = p;
        dynamics.fields = run.flowsAt(first);
        interpolate(plan, source, dynamics, slot, ahead);
        p = ahead;
      } else if (!job.previews && job.key.drawing.streaks != 0) {
        p.travel = loadVector(run.travelAt(first), Run::length);
      }
      use(source, slot, asShown(job.key.drawing, p));
    }
  });
}

/// Buffers points until there are enough to bin in one tight scalar loop.
struct PointQueue {
  static constexpr int enough = 512;
  alignas(64) PointRecord records[enough + maxSamples * laneCount];
  alignas(64) uint bands[enough + maxSamples * laneCount];
  int count = 0;

  [[gnu::flatten, gnu::noinline]] void binInto(Bins<PointRecord>& target) {
    Bins<PointRecord> bins = target;
    for (int first = 0, end = count; first < end; first += unrollCount) {
      uint places[unrollCount];
      forEachUnrolled([&](int i) { places[i] = bands[first + i]; });
      forEachUnrolled([&](int i) { places[i] = bins.take(places[i]); });
      forEachUnrolled([&](int i) { bins.records[places[i]] = records[first + i]; });
      // There are too many bands for the hardware prefetcher to follow. A line holds eight
      // records, so prefetching for every second one misses few lines.
#pragma GCC unroll 4
      for (int i = 0; i < unrollCount; i += 2) {
        __builtin_prefetch(bins.records + places[i] + 16, 1);
      }
    }
    target = bins;
    count = 0;
  }

  /// In replace mode the last record wins, so a bundle's streaks must be binned in slot order.
  [[gnu::noinline]] void binBySlotInto(Bins<PointRecord>& bins) {
    for (int lane = 0; lane < laneCount; ++lane) {
      for (int i = lane; i < count; i += laneCount) {
        bins.push(bands[i], records[i]);
      }
    }
    count = 0;
  }
};

/// The weights or the colour of a PointRecord.
struct Payload {
  Pairs words;
  Bool shows;
};

Payload payloadOf(const Style& style, const Source& source, Uint slot, const Particle& p) {
  Vec4 color = seenColorOf(style, source, slot, p);
  if (style.key.blend == blendReplace) {
    Uint bytes = packColor(color);
    return {{bytes, 0U}, claimsPixel(bytes)};
  }
  Vec4 weights = pointWeights(style, color, p);
  Pairs words{Uint(Int(weights.x) | (Int(weights.y) << 16)), Uint(Int(weights.z))};
  return {words, (words.low | words.high) != 0U};
}

void queueSamples(const Style& style, const Source& source, const Particle& p,
                  const Payload& payload, int samples, Banding banding, PointQueue& queue) {
  Spread spread = spreadOf(style, source, p);
  for (int sample = 0; sample < samples; ++sample) {
    Vec2 pixel = samplePlace(style, p, spread, sample);
    Bool shows = isAlive(p) && payload.shows && isOnCanvas(style.raster, pixel);
    Int y(pixel.y);
    Uint place = Uint(y & ((1 << banding.shift) - 1)) * uint(banding.stride) + Uint(Int(pixel.x));
    storePairs(queue.records + queue.count,
               {payload.words.low, payload.words.high | (place << 16U)});
    store(queue.bands + queue.count, Uint(select(shows, y >> banding.shift, Int(banding.count))));
    queue.count += laneCount;
  }
}

/// The feature sets that the point loop is compiled for. Large counts are mostly drawn as `single`.
enum class PointVariant { single, plain, whole };

PointVariant pointVariantOf(const LayerJob& job) {
  const DrawingKey& key = job.key.drawing;
  const bool single = job.drawing->raster.samples == 1 && !job.previews && key.blend == blendAdd &&
                      (key.streaks | key.colorFromImage | key.hidesHeld | key.sliced | key.spreads |
                       key.veiled) == 0;
  return !isDrawnPlainly(job.key, job.columns) ? PointVariant::whole
         : single                              ? PointVariant::single
                                               : PointVariant::plain;
}

LayerJob asSinglePoints(LayerJob job) {
  DrawingKey& key = job.key.drawing;
  job.previews = false;
  key.blend = blendAdd;
  key.streaks = key.colorFromImage = key.hidesHeld = key.sliced = key.spreads = key.veiled = 0;
  return asPlain(job);
}

template <PointVariant Variant>
[[gnu::flatten, gnu::noinline]] void binPointsOf(const LayerJob& plan, Slots slots, Banding banding,
                                                 Bins<PointRecord>& bins) {
  using enum PointVariant;
  const LayerJob job = Variant == single  ? asSinglePoints(plan)
                       : Variant == plain ? asPlain(plan)
                                          : plan;
  const Style style = styleOf(job);
  const int samples = Variant == single ? 1 : style.raster.samples;
  PointQueue queue;
  forEachParticle(plan, job, slots, [&](const Source& source, Uint slot, const Particle& p) {
    queueSamples(style, source, p, payloadOf(style, source, slot, p), samples, banding, queue);
    if (style.key.blend == blendReplace && samples > 1) {
      queue.binBySlotInto(bins);
    } else if (queue.count >= PointQueue::enough) {
      queue.binInto(bins);
    }
  });
  queue.binInto(bins);
}

/// Holds back the colours of queued samples of smoke. Reading the volume for all of them in one
/// short loop lets the cache misses overlap.
struct UnlitQueue {
  static constexpr int mostBundles = PointQueue::enough / laneCount;
  UnlitSmoke bundles[mostBundles];
  int count = 0;

  [[gnu::flatten, gnu::noinline]] void lightInto(PointQueue& queue, const LayerJob& job) {
    Uint lightCodes[mostBundles];
    Uint cameraCodes[mostBundles];
    for (int i = 0; i < count; ++i) {
      lightCodes[i] = cellByte(job.cells, bundles[i].lightByte);
      cameraCodes[i] = cellByte(job.cells, bundles[i].cameraByte);
    }
    PointRecord* records = queue.records;
    for (int i = 0; i < count; ++i) {
      Uint color = litSmoke(job.drawing->lighting, bundles[i], lightCodes[i], cameraCodes[i]).color;
      for (int sample = 0; sample < job.drawing->raster.samples; ++sample, records += laneCount) {
        storePairs(records, {color, loadPairs(records).high});
      }
    }
    count = 0;
  }
};

template <bool Plain>
[[gnu::flatten, gnu::noinline]] void binSmoke(const LayerJob& plan, Slots slots, Banding banding,
                                              Bins<PointRecord>& bins) {
  LayerJob job = Plain ? asPlain(plan) : plan;
  job.key.drawing.blend = blendSmoke;
  const Style style = styleOf(job);
  PointQueue queue;
  UnlitQueue unlit;
  const auto flush = [&] {
    unlit.lightInto(queue, plan);
    queue.binInto(bins);
  };
  forEachParticle(plan, job, slots, [&](const Source& source, Uint slot, const Particle& p) {
    const UnlitSmoke& smoke = unlit.bundles[unlit.count++] = unlitSmokeOf(style, source, slot, p);
    queueSamples(style, source, p, {{0U, smoke.opacity}, smoke.opacity != 0U}, style.raster.samples,
                 banding, queue);
    if (queue.count >= PointQueue::enough) {
      flush();
    }
  });
  flush();
}

/// Bins a bundle's records in each band that they reach.
template <class Record>
void binByBands(const Record* records, const Bounds& bounds, Banding banding, Bins<Record>& bins) {
  const auto push = [&](int lane, uint band) {
    __builtin_prefetch(bins.records + bins.cursors[band] + 4, 1);
    bins.push(band, records[lane]);
  };
  const Bool shows = bounds.left < bounds.right && bounds.top < bounds.bottom;
  const Int first = bounds.top >> banding.shift;
  const Int more = ((bounds.bottom - 1) >> banding.shift) - first;
  const LaneIndices firsts(first);
  const LaneIndices counts(select(shows, more + 1, Int(0)));
  if (anyLane(shows && more > 1)) {
    for (int lane = 0; lane < laneCount; ++lane) {
      for (int i = 0; i < counts[lane]; ++i) {
        push(lane, firsts[lane] + i);
      }
    }
    return;
  }
  // Whether a small sprite reaches a second band is unpredictable, so it must not be a branch.
  uint entries[2 * laneCount + 1];
  std::ptrdiff_t count = 0;
  for (int lane = 0; lane < laneCount; count += counts[lane++]) {
    entries[count] = static_cast<uint>(firsts[lane]) * laneCount + lane;
    entries[count + 1] = entries[count] + laneCount;
  }
  for (int i = 0; i < count; ++i) {
    push(entries[i] % laneCount, entries[i] / laneCount);
  }
}

void step(const LayerJob& job, Slots slots) {
  forEachRun(job, slots, [](const Run& /*undrawn*/) {});
}

void binPoints(const LayerJob& job, Slots slots, Banding banding, Bins<PointRecord>& bins) {
  using enum PointVariant;
  if constexpr (dimensions == 3) {
    if (job.key.drawing.blend == blendSmoke) {
      return (isDrawnPlainly(job.key, job.columns) ? binSmoke<true>
                                                   : binSmoke<false>)(job, slots, banding, bins);
    }
  }
  switch (pointVariantOf(job)) {
    case single: return binPointsOf<single>(job, slots, banding, bins);
    case plain: return binPointsOf<plain>(job, slots, banding, bins);
    case whole: return binPointsOf<whole>(job, slots, banding, bins);
  }
}

template <class Record>
[[gnu::flatten]] void binSprites(const LayerJob& plan, Slots slots, Banding banding,
                                 Bins<Record>& target) {
  const LayerJob job = isPlain<Record> ? asPlain(plan) : plan;
  const Style style = styleOf(job);
  Bins<Record> bins = target;
  forEachParticle(plan, job, slots, [&](const Source& source, Uint slot, const Particle& p) {
    Sprite s = !isPlain<Record> && style.key.shape == shapeRibbon
                   ? ribbonPiece(plan, slot)
                   : spriteOf(style, source, slot, p);
    Bounds bounds = boundsOf(style, s);
    alignas(64) Record records[laneCount];
    const auto put = [&](std::size_t offset, const Quads& quads) {
      forEachQuad(quads, [&](int lane, const uint* words) {
        std::memcpy(reinterpret_cast<char*>(records + lane) + offset, words, sizeof(WordQuad));
      });
    };
    put(offsetof(SpriteRecord, color), quadsOf(s.color));
    put(offsetof(SpriteRecord, center), quadsOf({s.center.x, s.center.y, s.axis.x, s.axis.y}));
    put(offsetof(SpriteRecord, radius),
        {floatBitsToUint(s.radius), floatBitsToUint(s.cell), Uint(bounds.left | (bounds.top << 16)),
         Uint(bounds.right | (bounds.bottom << 16))});
    if constexpr (!isPlain<Record>) {
      put(sizeof(SpriteRecord), quadsOf({s.stretch.x, s.stretch.y, s.tailRadius, s.fading}));
    }
    binByBands(records, bounds, banding, bins);
  });
  target = bins;
}

[[gnu::flatten]] void colors(const LayerJob& job, uint firstSlot, uint* bytes) {
  const Style style = styleOf(job);
  const Source source = sourceOf(job, 0);
  for (uint first = 0; first < job.count; first += laneCount) {
    Particle p = asShown(style.key, loadParticle(job, wordsOf(job, first), job.now));
    store(bytes + first,
          packColor(colorOf(style, source, Uint(counting(0)) + (firstSlot + first), p)));
  }
}

}  // namespace

constinit const ParticleKernels particles{step, binPoints, binSprites, binSprites, colors};

}  // namespace spindrift::cpu::SPINDRIFT_ISA::SPINDRIFT_SPACE
