// The loops that sum one band's points in a tile, and composite tiles and held images.

#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

namespace {

/// Moves a pixel's three sums to the wide planes before any can carry into its neighbour.
[[gnu::noinline]] void spill(Tile& tile, std::uint64_t place, std::uint64_t sums) {
  for (int channel = 0; channel < 3; ++channel, sums >>= 16, place += tile.planeLength) {
    const uint sum = tile.spilled[place] + static_cast<uint>(sums & 0xffff);
    tile.spilled[place] = sum < sumCeiling ? sum : sumCeiling;
  }
  tile.hasSpilled = true;
}

/// Clears one bundle of a tile of points, and returns it as paint for composited().
Vec4 takePoints(const DrawingKey& key, const Tile& tile, int place) {
  std::uint64_t* pixels = static_cast<std::uint64_t*>(tile.pixels) + place;
  Pairs pairs = loadPairs(pixels);
  storePairs(pixels, {0U, 0U});
  if (key.blend == blendReplace) {
    return select(pairs.low != 0U, withReplaceMark(paintOf(key, unpackColor(pairs.low))),
                  Vec4(0.0F));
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

/// A tile of smoke has four weights for each pixel, and then a plane of opacities.
uint* smokeSumAt(const Tile& tile, int sum, std::ptrdiff_t place) {
  return static_cast<uint*>(tile.pixels) +
         (sum < 4 ? 4 * place + sum : 4 * tile.planeLength + place);
}

[[gnu::noinline]] void carrySmoke(Tile& tile, const LaneIndices& places) {
  for (int lane = 0; lane < laneCount; ++lane) {
    for (int sum = 0; sum < smokeSumCount; ++sum) {
      uint& word = *smokeSumAt(tile, sum, places[lane]);
      tile.spilled[sum * tile.planeLength + places[lane]] += word >> 31;
      word &= 0x7fffffffU;
    }
  }
  tile.hasSpilled = true;
}

/// A bundle adds less than 2³¹ to any sum, so one test of their top bits serves all of it.
[[gnu::flatten, gnu::noinline]] void gatherSmoke(Page<PointRecord> page, Tile& tile) {
  uint* const weights = smokeSumAt(tile, 0, 0);
  uint* const opacities = smokeSumAt(tile, 4, 0);
  for (uint first = 0; first < page.count; first += laneCount) {
    for (int ahead = 0; ahead < laneCount; ahead += 8) {
      __builtin_prefetch(page.next + first + ahead);
    }
    Bool exists = Uint(counting(0)) + first < page.count;
    Pairs records = loadPairs(page.records + first);
    SmokeSample smoke{records.low, select(exists, records.high & 0xffffU, Uint(0U))};
    Vec4 amounts = select(exists, smokeWeights(smoke), Vec4(0.0F));
    const LaneIndices places(Int(select(exists, records.high >> 16U, Uint(0U))));
    const LaneIndices added{Int(smoke.opacity)};
    WordQuad allWeights{};
    uint all = 0;
    forEachQuad(
        {Uint(Int(amounts.x)), Uint(Int(amounts.y)), Uint(Int(amounts.z)), Uint(Int(amounts.w))},
        [&](int lane, const uint* words) {
          const std::ptrdiff_t place = places[lane];
          const WordQuad sums =
              loadUnaligned<WordQuad>(weights + 4 * place) + loadUnaligned<WordQuad>(words);
          std::memcpy(weights + 4 * place, &sums, sizeof sums);
          allWeights |= sums;
          all |= opacities[place] += static_cast<uint>(added[lane]);
        });
    if ((all | allWeights[0] | allWeights[1] | allWeights[2] | allWeights[3]) >> 31 != 0)
        [[unlikely]] {
      carrySmoke(tile, places);
    }
  }
}

bool lacksSmoke(const Tile& tile, int place) {
  return !tile.hasSpilled && !anyLane(load(smokeSumAt(tile, 4, place)) != 0U);
}

Vec4 takeSmoke(const Tile& tile, int place) {
  Quads weights = gatherQuads(smokeSumAt(tile, 0, place), counting(0) << 2);
  Uint opacity = load(smokeSumAt(tile, 4, place));
  std::memset(smokeSumAt(tile, 0, place), 0, laneCount * sizeof(WordQuad));
  store(smokeSumAt(tile, 4, place), Uint(0U));
  const auto total = [&](int sum, Uint low) {
    Uint carries = 0U;
    if (tile.hasSpilled) {
      carries = load(tile.spilled + sum * tile.planeLength + place);
      store(tile.spilled + sum * tile.planeLength + place, Uint(0U));
    }
    return wideSum(low, carries);
  };
  return smokePaint(
      {total(0, weights.a), total(1, weights.b), total(2, weights.c), total(3, weights.d)},
      total(4, opacity));
}

/// Sprites are drawn with each pair of rows interleaved. This takes one channel of both rows.
Pairs takeRowPair(const Tile& tile, int channel, int place) {
  uint* words = static_cast<uint*>(tile.pixels) + channel * tile.planeLength + place;
  const Pairs pairs = loadPairs(words);
  storePairs(words, {0U, 0U});
  return pairs;
}

/// Clears a bundle of columns in rows y and y + 1, and calls use(y, paint) for each in the tile.
template <class Use>
void takeSprites(const DrawingKey& key, const Tile& tile, int x, int y, Use use) {
  const int place = (y - tile.rows.top) * tile.stride + 2 * x;
  const Pairs red = takeRowPair(tile, 0, place);
  const Pairs green = takeRowPair(tile, 1, place);
  const Pairs blue = takeRowPair(tile, 2, place);
  const Pairs alpha = key.blend == blendAdd ? Pairs{0U, 0U} : takeRowPair(tile, 3, place);
  const auto paintOf = [&](Uint Pairs::*row) {
    const auto valueOf = [&](const Pairs& words) {
      return key.method == drawStamps && key.blend == blendAdd
                 ? Float(Int(min(words.*row, sumCeiling)))
                 : uintBitsToFloat(words.*row);
    };
    return Vec4(valueOf(red), valueOf(green), valueOf(blue), valueOf(alpha));
  };
  use(y, paintOf(&Pairs::low));
  if (y + 1 < tile.rows.bottom) {
    use(y + 1, paintOf(&Pairs::high));
  }
}

/// Whether no point has landed in a bundle. Most bundles near a few points are like that.
bool lacksPoints(const Tile& tile, int place) {
  const uint* words = static_cast<const uint*>(tile.pixels) + 2 * place;
  return !tile.hasSpilled && !anyLane((load(words) | load(words + laneCount)) != 0U);
}

template <class Use>
void takeColumns(const DrawingKey& key, const Tile& tile, int left, int right, Use use) {
  for (int y = tile.rows.top; y < tile.rows.bottom; y += key.method == drawPoints ? 1 : 2) {
    for (int x = left; x < right; x += laneCount) {
      const int place = (y - tile.rows.top) * tile.stride + x;
      if (key.method != drawPoints) {
        takeSprites(key, tile, x, y, [&](int row, const Vec4& paint) { use(x, row, paint); });
      } else if (key.blend == blendSmoke ? !lacksSmoke(tile, place) : !lacksPoints(tile, place)) {
        use(x, y, key.blend == blendSmoke ? takeSmoke(tile, place) : takePoints(key, tile, place));
      }
    }
  }
}

/// Clears the tile, and calls use(x, y, paint) for each bundle that may hold any paint.
template <class Use>
void takePaint(const DrawingKey& key, const Tile& tile, Use use) {
  for (int left = 0, right = 0; left < tile.stride; left = right + widestBundle) {
    for (right = left; right < tile.stride && tile.touched[right / widestBundle];) {
      right += widestBundle;
    }
    if (right > left) {
      takeColumns(key, tile, left, right, use);
    }
  }
}

}  // namespace

[[gnu::flatten]] void gatherPoints(const LayerJob& job, Page<PointRecord> page, Tile& tile) {
  constexpr std::uint64_t nearlyFull = 0x8000'8000'8000;
  auto* pixels = static_cast<std::uint64_t*>(tile.pixels);
  if (job.key.drawing.blend == blendSmoke) {
    return gatherSmoke(page, tile);
  }
  if (job.key.drawing.blend == blendReplace) {
    for (uint i = 0; i < page.count; ++i) {
      __builtin_prefetch(page.next + i);
      pixels[page.records[i] >> 48] = page.records[i];
    }
    return;
  }
  const auto pixelOf = [&](const PointRecord& record) -> std::uint64_t& {
    std::uint16_t place;  // Loading it takes one instruction less than a copy and a shift.
    std::memcpy(&place, reinterpret_cast<const char*>(&record) + 6, sizeof place);
    return pixels[place];
  };
  const auto spillFull = [&](const PointRecord* first, const PointRecord* end) {
    for (; first != end; ++first) {
      if (std::uint64_t& sums = pixelOf(*first); (sums & nearlyFull) != 0) {
        spill(tile, *first >> 48, sums);
        sums = 0;
      }
    }
  };
  const PointRecord* records = page.records;
  const PointRecord* const end = records + page.count;
  // A sum has room for 32 more weights once it is nearly full, so one test serves several points.
  for (const PointRecord* next = page.next; records + unrollCount <= end;
       records += unrollCount, next += unrollCount) {
    __builtin_prefetch(next);
    std::uint64_t all = 0;
    forEachUnrolled([&](int i) { all |= pixelOf(records[i]) += records[i]; });
    if ((all & nearlyFull) != 0) [[unlikely]] {
      spillFull(records, records + unrollCount);
    }
  }
  for (; records != end; ++records) {
    pixelOf(*records) += *records;
    spillFull(records, records + 1);
  }
}

[[gnu::flatten]] void composite(const LayerJob& job, Tile& target, CanvasPlanes canvas) {
  const Tile tile = target;
  DrawingKey key = job.key.drawing;
  const float gain = job.drawing->raster.gain;
  withConstant<3, 4>(canvas.channels, [&](int channels) {
    canvas.channels = channels;
    // A canvas without alpha has only had additive layers, with smooth trails.
    if (channels == 3) {
      key.blend = blendAdd;
      key.flash = 0;
    }
    takePaint(key, tile, [&](int x, int y, const Vec4& paint) {
      storePixels(canvas, x, y, composited(key, gain, loadPixels(canvas, x, y), paint));
    });
  });
}

[[gnu::flatten]] void compositeHeld(const DrawingKey& key, const Hold& plan,
                                    const std::uint32_t* texels, CanvasPlanes canvas, Rows rows) {
  const Hold hold = plan;
  for (int y = rows.top > hold.top ? rows.top : hold.top; y < rows.bottom && y < hold.bottom; ++y) {
    for (int x = hold.left / laneCount * laneCount; x < hold.right; x += laneCount) {
      storePixels(canvas, x, y,
                  withHeld(key, hold, texels, counting(x), y, loadPixels(canvas, x, y)));
    }
  }
}

[[gnu::flatten]] void overlay(CanvasPlanes above, CanvasPlanes canvas, Rows rows) {
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int x = 0; x < canvas.width; x += laneCount) {
      storePixels(canvas, x, y, overlaid(loadPixels(above, x, y), loadPixels(canvas, x, y)));
    }
  }
}

[[gnu::flatten]] void expose(const LayerJob& job, Tile& target, GridPlanes accumulator) {
  const Tile tile = target;
  const DrawingKey key = job.key.drawing;
  const float gain = job.drawing->raster.gain;
  takePaint(key, tile, [&](int x, int y, const Vec4& paint) {
    storePixels(accumulator, x, y, exposed(gain, loadPixels(accumulator, x, y), paint));
  });
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
