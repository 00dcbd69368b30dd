#define SPINDRIFT_REGISTERS 1

#include "cpu/loops/pixels.hpp"

namespace spindrift::cpu::SPINDRIFT_ISA {

namespace {

Sprite spriteFrom(const FullSpriteRecord& r) {
  return {{r.color[0], r.color[1], r.color[2], r.color[3]},
          {r.center[0], r.center[1]},
          {r.axis[0], r.axis[1]},
          r.radius,
          0.0F,
          r.cell,
          {r.stretch[0], r.stretch[1]},
          r.tailRadius,
          r.fading};
}

Sprite spriteFrom(const SpriteRecord& plain) { return spriteFrom(FullSpriteRecord{plain}); }

Rows rowsWithin(const Box& box, Rows band) { return overlapOf({box.top, box.bottom}, band); }

/// Within these rows, a diagonal stroke covers only part of its bounding box.
Box narrowedTo(Rows rows, const FullSpriteRecord& r) {
  Box box = r.box;
  if (__builtin_fabsf(r.stretch[1]) > 4) {
    const float slope = r.stretch[0] / r.stretch[1];
    const float middle = r.center[0] + (float(rows.top + rows.bottom) / 2 - r.center[1]) * slope;
    const float reach = (r.radius > r.tailRadius ? r.radius : r.tailRadius) * 1.42F + 2.5F;
    const float half = reach + (reach + float(rows.bottom - rows.top) / 2) * __builtin_fabsf(slope);
    const auto within = [&](float x) {
      return static_cast<std::int16_t>(x < r.box.left    ? float(r.box.left)
                                       : x > r.box.right ? float(r.box.right)
                                                         : x);
    };
    box.left = within(middle - half);
    box.right = within(middle + half + 1);
  }
  return box;
}

Box narrowedTo(Rows /*rows*/, const SpriteRecord& r) { return r.box; }

/// Each shape gets a function of its own, because in a shared one the loops run out of registers.
template <int Shape, class Body>
[[gnu::flatten, gnu::noinline]] void withPlainBrush(const LayerJob& job, Body body) {
  Brush brush{job.key.drawing, job.drawing->raster, job.texels};
  brush.key.shape = Shape;
  brush.key.stretches = brush.key.defocuses = 0;
  if (Shape == shapeDisc || Shape == shapeRing || Shape == shapeGlow) {
    brush.key.rotates = 0;
  }
  body(brush);
}

/// Calls body(brush). For plain sprites the shape is a constant.
template <class Record, class Body>
void withBrush(const LayerJob& job, Body body) {
  if constexpr (isPlain<Record>) {
    switch (job.key.drawing.shape) {
      case shapeDisc: return withPlainBrush<shapeDisc>(job, body);
      case shapeRing: return withPlainBrush<shapeRing>(job, body);
      case shapeCrosshair: return withPlainBrush<shapeCrosshair>(job, body);
      case shapeGlow: return withPlainBrush<shapeGlow>(job, body);
      case shapeImage: return withPlainBrush<shapeImage>(job, body);
      default: return withPlainBrush<shapeSquare>(job, body);
    }
  } else {
    body(Brush{job.key.drawing, job.drawing->raster, job.texels});
  }
}

/// Calls put(sprite, mask, x, y, inside, index in the tile) for each bundle of a sprite's pixels.
/// A bundle covers two rows, so that a small sprite fills more of its lanes.
template <class Record, class Put>
void rasterise(const Brush& brush, Page<Record> page, Tile& tile, Put put) {
  constexpr int columns = laneCount / 2;
  const Rows band = tile.rows;
  const int stride = tile.stride;
  for (uint i = 0; i < page.count; ++i) {
    __builtin_prefetch(page.next + i);
    const Record& record = page.records[i];
    Sprite sprite = spriteFrom(record);
    const Rows rows = rowsWithin(record.box, band);
    const Box box = narrowedTo(rows, record);
    const int top = rows.top & ~1;
    for (int left = box.left; left < box.right; left += columns) {
      Int x = (counting(0) >> 1) + left;
      Bool inColumns = x < int{box.right};
      tile.touched[uint(left) / widestBundle] =
          tile.touched[uint(left + columns - 1) / widestBundle] = true;
      int place = (top - band.top) * stride + 2 * left;
      Int y = (counting(0) & 1) + top;
      for (int row = top; row < rows.bottom; row += 2, y = y + 2, place += 2 * stride) {
        put(sprite, spriteMask(brush, sprite, x, y), x, y,
            inColumns && y >= rows.top && y < rows.bottom, place);
      }
    }
  }
}

/// Clamps the sums often enough that they cannot overflow 32 bits.
void keepSumsInRange(Tile& tile, uint stamps) {
  constexpr uint mostUnclamped = 1U << 22;
  tile.unclamped += stamps;
  if (tile.unclamped > mostUnclamped) {
    auto* sums = static_cast<uint*>(tile.pixels);
    for (int place = 0; place < 3 * tile.planeLength; place += laneCount) {
      store(sums + place, min(load(sums + place), sumCeiling));
    }
    tile.unclamped = stamps;
  }
}

template <class Record>
void addStamps(const Brush& brush, Page<Record> page, Tile& tile) {
  keepSumsInRange(tile, page.count);
  const Planes<uint> sums = planesOf<uint>(tile, 3);
  rasterise(brush, page, tile,
            [&](const Sprite& sprite, const Vec4& mask, Int x, Int y, Bool inside, int place) {
              Vec4 weights =
                  stampWeights(brush.raster.corner, sprite, select(inside, mask, Vec4(0.0F)), x, y);
              const auto added = [&](int channel, Float weight) {
                return load(sums.row(channel, 0) + place) + Uint(Int(weight));
              };
              // Loading all three before any store lets the loads start early.
              const Uint totals[]{added(0, weights.x), added(1, weights.y), added(2, weights.z)};
              forEachChannel(3, [&](int c) { store(sums.row(c, 0) + place, totals[c]); });
            });
}

/// Matches the GPU's hardware blending, or its atomics for stamps in replace mode.
template <class Record>
void blendSprites(const Brush& brush, int blend, Page<Record> page, Tile& tile) {
  const Planes<float> paint = planesOf<float>(tile, blend == blendAdd ? 3 : 4);
  rasterise(brush, page, tile,
            [&](const Sprite& sprite, const Vec4& mask, Int, Int, Bool inside, int place) {
              Vec4 under = loadPixels(paint, place, 0);
              Vec4 color = spriteColor(sprite, mask);
              Vec4 result = blend == blendAdd ? under + color
                            : blend == blendAlpha
                                ? over(color, color.w, under)
                                : select(replaces(mask),
                                         withReplaceMark(replacement(brush, sprite, mask)), under);
              storePixels(paint, place, 0, select(inside, result, under));
            });
}

/// Loads the occlusion bits of at least 57 pixels, starting at x.
std::uint64_t coverFrom(const std::uint64_t* row, int x) {
  std::uint64_t bits;
  std::memcpy(&bits, reinterpret_cast<const char*>(row) + x / 8, sizeof bits);
  return bits >> x % 8;
}

void addCover(std::uint64_t* row, int x, std::uint64_t bits) {
  bits = bits << x % 8 | coverFrom(row, x / 8 * 8);
  std::memcpy(reinterpret_cast<char*>(row) + x / 8, &bits, sizeof bits);
}

bool isHidden(const Box& box, Rows band, const OcclusionMask& cover) {
  constexpr int atOnce = 56;
  const Rows rows = rowsWithin(box, band);
  std::uint64_t open = 0;
  for (int left = box.left; left < box.right && open == 0; left += atOnce) {
    for (int y = rows.top; y < rows.bottom; ++y) {
      open |= ~coverFrom(cover.rows[y - band.top], left);
    }
    open &= (std::uint64_t{1} << (box.right - left < atOnce ? box.right - left : atOnce)) - 1;
  }
  return open == 0;
}

/// Marks the pixels at which the sprite is opaque.
template <class Record>
void addOccluder(const Brush& brush, const Record& record, Rows band, OcclusionMask& cover) {
  Sprite sprite = spriteFrom(record);
  const Rows rows = rowsWithin(record.box, band);
  for (int left = record.box.left; left < record.box.right; left += laneCount) {
    Bool inside = counting(left) < int{record.box.right};
    for (int y = rows.top; y < rows.bottom; ++y) {
      std::uint64_t* row = cover.rows[y - band.top];
      if ((laneBits(inside) & ~coverFrom(row, left)) != 0) {
        Vec4 mask = spriteMask(brush, sprite, counting(left), y);
        Bool opaque = brush.key.blend == blendReplace ? replaces(mask)
                                                      : !(spriteColor(sprite, mask).w != 1.0F);
        addCover(row, left, laneBits(inside && opaque));
      }
    }
  }
}

}  // namespace

template <class Record>
[[gnu::flatten]] void gatherSprites(const LayerJob& job, Page<Record> page, Tile& tile) {
  const int blend =
      job.key.drawing.blend == blendPremultiplied ? blendAlpha : job.key.drawing.blend;
  if (blend == blendAdd && job.key.drawing.method == drawStamps) {
    return withBrush<Record>(job, [&](const Brush& brush) { addStamps(brush, page, tile); });
  }
  withBrush<Record>(job, [&](const Brush& brush) {
    withConstant<blendAdd, blendAlpha, blendReplace>(
        blend, [&](int constant) { blendSprites(brush, constant, page, tile); });
  });
}

template <class Record>
[[gnu::flatten]] void cullSprites(const LayerJob& job, Page<Record> page, Rows band,
                                  OcclusionMask& cover) {
  withBrush<Record>(job, [&](const Brush& brush) {
    for (uint i = page.count; i-- > 0;) {
      Record& record = page.records[i];
      if (isHidden(record.box, band, cover)) {
        record.box.right = record.box.left;
      } else if (record.color[3] >= 1 || brush.key.blend == blendReplace) {
        addOccluder(brush, record, band, cover);
      }
    }
  });
}

template void gatherSprites(const LayerJob&, Page<SpriteRecord>, Tile&);
template void gatherSprites(const LayerJob&, Page<FullSpriteRecord>, Tile&);
template void cullSprites(const LayerJob&, Page<SpriteRecord>, Rows, OcclusionMask&);
template void cullSprites(const LayerJob&, Page<FullSpriteRecord>, Rows, OcclusionMask&);

}  // namespace spindrift::cpu::SPINDRIFT_ISA
