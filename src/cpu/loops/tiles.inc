// The loops that gather one band's particles in a tile, and lay the tile on the canvas.

/// Moves a pixel's three sums to the wide planes before any can carry into its neighbour.
[[gnu::noinline]] void spill(cpu::Tile& tile, std::uint64_t place, std::uint64_t sums) {
  for (int channel = 0; channel < 3; ++channel, sums >>= 16, place += tile.planeLength) {
    const uint sum = tile.spilled[place] + static_cast<uint>(sums & 0xffff);
    tile.spilled[place] = sum < sumCeiling ? sum : sumCeiling;
  }
  tile.hasSpilled = true;
}

void gatherPoints(const cpu::LayerJob& job, const cpu::Bins<cpu::PointRecord>& bins,
                  cpu::Tile& tile, int /*stride*/) {
  constexpr std::uint64_t nearlyFull = 0x8000'8000'8000;
  auto* pixels = static_cast<std::uint64_t*>(tile.pixels);
  const bool adds = job.form.blend == blendAdd;
  bins.forEachPage(tile.band,
                   [&](const cpu::PointRecord* records, uint count, const cpu::PointRecord* next) {
                     for (uint i = 0; i < count; i += 8) {
                       __builtin_prefetch(next + i);
                     }
                     for (uint i = 0; i < count && !adds; ++i) {
                       pixels[records[i] >> 48] = records[i];
                     }
                     for (uint i = 0; i < count && adds; ++i) {
                       const std::uint64_t place = records[i] >> 48;
                       std::uint64_t sums = pixels[place] + records[i];
                       if ((sums & nearlyFull) != 0) [[unlikely]] {
                         spill(tile, place, sums);
                         sums = 0;
                       }
                       pixels[place] = sums;
                     }
                   });
}

/// A sprite tile's planes, addressed by the picture's own rows.
struct SpritePlanes {
  float* pixels;
  int planeLength;

  [[nodiscard]] Vec4 at(int place) const {
    const float* first = pixels + place;
    return {load(first), load(first + planeLength), load(first + 2 * planeLength),
            load(first + 3 * planeLength)};
  }
  void put(int place, const Vec4& paint, bool withAlpha) const {
    float* first = pixels + place;
    store(first, paint.x);
    store(first + planeLength, paint.y);
    store(first + 2 * planeLength, paint.z);
    if (withAlpha) {
      store(first + 3 * planeLength, paint.w);
    }
  }
};

/// What the GPU's blending or its atomics do to the paint under a sprite.
Vec4 painted(LayerMath& math, const LayerMath::Sprite& sprite, Int x, Int y, Bool inside,
             const Vec4& under) {
  const Vec4 mask = math.spriteMask(sprite, x, y);
  if (math.form.blend == blendReplace) {
    return select(inside && math.replaces(mask), math.taken(math.replacement(sprite, mask)), under);
  }
  const Vec4 color = math.form.method == drawStamps ? math.stampWeights(sprite, mask, x, y)
                                                    : math.spriteColor(sprite, mask);
  return select(inside,
                math.form.blend == blendAdd ? under + color : color + under * (1.0F - color.w),
                under);
}

[[gnu::flatten]] void gatherSprites(const cpu::LayerJob& job,
                                    const cpu::Bins<cpu::SpriteRecord>& bins, cpu::Tile& tile,
                                    int stride) {
  LayerMath math(job);
  const SpritePlanes planes{static_cast<float*>(tile.pixels), tile.planeLength};
  const cpu::Rows rows = tile.rows;
  bins.forEachPage(
      tile.band, [&](const cpu::SpriteRecord* records, uint count, const cpu::SpriteRecord* next) {
        for (uint i = 0; i < count; ++i) {
          __builtin_prefetch(next + i);
          const cpu::SpriteRecord r = records[i];
          const LayerMath::Sprite sprite{{r.color[0], r.color[1], r.color[2], r.color[3]},
                                         {r.center[0], r.center[1]},
                                         {r.axis[0], r.axis[1]},
                                         r.radius,
                                         0.0F};
          const int top = r.top > rows.top ? r.top : rows.top;
          const int bottom = r.bottom < rows.bottom ? r.bottom : rows.bottom;
          for (int left = r.left; left < r.right; left += laneCount) {
            const Int x = counting(left);
            for (int y = top; y < bottom; ++y) {
              const int place = (y - rows.top) * stride + left;
              planes.put(place, painted(math, sprite, x, y, x < int{r.right}, planes.at(place)),
                         math.form.blend != blendAdd);
            }
          }
        }
      });
}

/// Empties a register's worth of a tile, and returns it as paint for composited().
Vec4 takePaint(LayerMath& math, const cpu::Tile& tile, int place) {
  if (math.form.method != drawPoints) {
    const SpritePlanes planes{static_cast<float*>(tile.pixels), tile.planeLength};
    const Vec4 paint = planes.at(place);
    planes.put(place, Vec4(0.0F), true);
    return paint;
  }
  std::uint64_t* pixels = static_cast<std::uint64_t*>(tile.pixels) + place;
  const Pairs pairs = loadPairs(pixels);
  storePairs(pixels, {0U, 0U});
  if (math.form.blend == blendReplace) {
    return select(pairs.low != 0U, math.taken(math.pigment(unpackColor(pairs.low))), Vec4(0.0F));
  }
  const auto total = [&](int channel, Uint sum) {
    if (tile.hasSpilled) {
      uint* wide = tile.spilled + channel * tile.planeLength + place;
      sum = min(sum + load(wide), sumCeiling);
      store(wide, Uint(0U));
    }
    return Float(Int(sum));
  };
  return {total(0, pairs.low & 0xffffU), total(1, pairs.low >> 16U), total(2, pairs.high & 0xffffU),
          0.0F};
}

[[gnu::flatten]] void composite(const cpu::LayerJob& job, cpu::Tile& target, cpu::Canvas canvas) {
  LayerMath math(job);
  const cpu::Tile tile = target;
  const int top = tile.rows.top;
  withChannels(canvas.channels, [&](int channels) {
    canvas.channels = channels;
    for (int place = 0; place < (tile.rows.bottom - top) * canvas.stride; place += laneCount) {
      storePixels(canvas, place, top,
                  math.composited(loadPixels(canvas, place, top), takePaint(math, tile, place)));
    }
  });
  target.hasSpilled = false;
}
