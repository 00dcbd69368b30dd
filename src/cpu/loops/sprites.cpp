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

Rows rowsWithin(const Box& box, Rows band) {
  return {box.top > band.top ? box.top : band.top,
          box.bottom < band.bottom ? box.bottom : band.bottom};
}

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

/// Calls body(brush). For plain sprites the shape is a constant, so each shape gets its own loop.
template <class Record, class Body>
void withBrush(const LayerJob& job, Body body) {
  if (!isPlain<Record>) {
    return body(Brush{job.key.drawing, job.drawing->raster, job.texels});
  }
  withConstant<shapeSquare, shapeDisc, shapeRing, shapeCrosshair, shapeGlow, shapeImage>(
      job.key.drawing.shape == shapePoint ? shapeSquare : job.key.drawing.shape, [&](int shape) {
        Brush brush{job.key.drawing, job.drawing->raster, job.texels};
        brush.key.shape = shape;
        brush.key.stretches = 0;
        brush.key.rotates =
            shape == shapeDisc || shape == shapeRing || shape == shapeGlow ? 0 : brush.key.rotates;
        body(brush);
      });
}

/// Calls put(sprite, mask, x, y, inside, index in the tile) for each bundle of a sprite's pixels.
template <class Record, class Put>
void rasterise(const Brush& brush, Page<Record> page, Tile& tile, Put put) {
  const Rows band = tile.rows;
  const int stride = tile.stride;
  for (uint i = 0; i < page.count; ++i) {
    __builtin_prefetch(page.next + i);
    const Record& record = page.records[i];
    Sprite sprite = spriteFrom(record);
    const Rows rows = rowsWithin(record.box, band);
    const Box box = narrowedTo(rows, record);
    for (int left = box.left; left < box.right; left += laneCount) {
      Int x = counting(left);
      Bool inside = x < int{box.right};
      tile.touched[left / widestBundle] = tile.touched[(left + laneCount - 1) / widestBundle] =
          true;
      int place = (rows.top - band.top) * stride + left;
      Int y = rows.top;
      for (int row = rows.top; row < rows.bottom; ++row, y = y + 1, place += stride) {
        put(sprite, spriteMask(brush, sprite, x, y), x, y, inside, place);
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
              const auto add = [&](int channel, Float weight) {
                uint* sum = sums.row(channel, 0) + place;
                store(sum, load(sum) + Uint(Int(weight)));
              };
              add(0, weights.x);
              add(1, weights.y);
              add(2, weights.z);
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
  withBrush<Record>(job, [&](const Brush& brush) {
    const int blend =
        job.key.drawing.blend == blendPremultiplied ? blendAlpha : job.key.drawing.blend;
    if (blend == blendAdd && job.key.drawing.method == drawStamps) {
      return addStamps(brush, page, tile);
    }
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
