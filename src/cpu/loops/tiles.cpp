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

/// Each take function clears one bundle of a tile, and returns it as paint for composited().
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

Vec4 takeStamps(const Tile& tile, int place) {
  const auto total = [&](int channel) {
    uint* sums = planesOf<uint>(tile, 3).row(channel, 0) + place;
    Uint sum = min(load(sums), sumCeiling);
    store(sums, Uint(0U));
    return Float(Int(sum));
  };
  return {total(0), total(1), total(2), 0.0F};
}

Vec4 takeSprites(const DrawingKey& key, const Tile& tile, int place) {
  const Planes<float> planes = planesOf<float>(tile, key.blend == blendAdd ? 3 : 4);
  Vec4 paint = loadPixels(planes, place, 0);
  storePixels(planes, place, 0, Vec4(0.0F));
  return paint;
}

Vec4 takePaint(const DrawingKey& key, const Tile& tile, int x, int y) {
  const int place = (y - tile.rows.top) * tile.stride + x;
  return key.method == drawPoints                            ? takePoints(key, tile, place)
         : key.method == drawStamps && key.blend == blendAdd ? takeStamps(tile, place)
                                                             : takeSprites(key, tile, place);
}

void compositeColumns(const DrawingKey& key, float gain, const Tile& tile,
                      const CanvasPlanes& canvas, int left, int right) {
  for (int y = tile.rows.top; y < tile.rows.bottom; ++y) {
    for (int x = left; x < right; x += laneCount) {
      Vec4 paint = takePaint(key, tile, x, y);
      storePixels(canvas, x, y, composited(key, gain, loadPixels(canvas, x, y), paint));
    }
  }
}

}  // namespace

[[gnu::flatten]] void gatherPoints(const LayerJob& job, Page<PointRecord> page, Tile& tile) {
  constexpr std::uint64_t nearlyFull = 0x8000'8000'8000;
  auto* pixels = static_cast<std::uint64_t*>(tile.pixels);
  if (job.key.drawing.blend == blendReplace) {
    for (uint i = 0; i < page.count; ++i) {
      __builtin_prefetch(page.next + i);
      pixels[page.records[i] >> 48] = page.records[i];
    }
    return;
  }
  const auto add = [&](PointRecord record) {
    const std::uint64_t place = record >> 48;
    std::uint64_t sums = pixels[place] + record;
    if ((sums & nearlyFull) != 0) [[unlikely]] {
      spill(tile, place, sums);
      sums = 0;
    }
    pixels[place] = sums;
  };
  uint done = 0;
  for (; done + unrollCount <= page.count; done += unrollCount) {
    PointRecord records[unrollCount];
    __builtin_prefetch(page.next + done);
    forEachUnrolled([&](int i) { records[i] = page.records[done + i]; });
    forEachUnrolled([&](int i) { add(records[i]); });
  }
  for (; done < page.count; ++done) {
    add(page.records[done]);
  }
}

[[gnu::flatten]] void composite(const LayerJob& job, Tile& target, CanvasPlanes canvas) {
  const Tile tile = target;
  DrawingKey key = job.key.drawing;
  const float gain = job.drawing->raster.gain;
  for (int left = 0, right = 0; left < tile.stride; left = right + widestBundle) {
    for (right = left; right < tile.stride && tile.touched[right / widestBundle];) {
      right += widestBundle;
    }
    if (right == left) {
      continue;
    }
    // A canvas without alpha has only had additive layers, with smooth trails.
    if (canvas.channels == 3) {
      key.blend = blendAdd;
      key.flash = 0;
      compositeColumns(key, gain, tile,
                       {canvas.data, canvas.width, canvas.height, canvas.stride, 3}, left, right);
    } else {
      compositeColumns(key, gain, tile, canvas, left, right);
    }
  }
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
  for (int y = tile.rows.top; y < tile.rows.bottom; ++y) {
    for (int x = 0; x < tile.stride; x += laneCount) {
      if (tile.touched[x / widestBundle]) {
        storePixels(accumulator, x, y,
                    exposed(gain, loadPixels(accumulator, x, y), takePaint(key, tile, x, y)));
      }
    }
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
