#include "cpu/painter.hpp"

#include <algorithm>
#include <bit>

#include "base/stopwatch.hpp"
#include "cpu/block_pool.hpp"

namespace spindrift::cpu {

namespace {

/// The records of one batch. More particles take more batches, not more memory.
constexpr std::size_t batchBytes = std::size_t{32} << 20;
constexpr int mostBandPixels = 1 << 15;
constexpr int mostBandRows = 16;

Banding bandingOf(const Canvas& canvas) {
  const int rows = std::min(mostBandPixels / canvas.stride, mostBandRows);
  const int shift = std::countr_zero(std::bit_floor(static_cast<unsigned>(rows)));
  return {shift, canvas.stride, divideUp(canvas.height, 1 << shift)};
}

void reserve(Pages& pages, std::size_t bytes) { pages.resize(std::max(pages.size(), bytes)); }

}  // namespace

std::uint64_t Painter::bytesFor(Size size) {
  return batchBytes + size.area() * (4 * sizeof(float) + 3 * sizeof(std::uint32_t));
}

void Painter::draw(const LayerPlan& plan, Block* blocks, const Canvas& canvas, StageTimes& times) {
  const LayerJob job = jobFor(plan, blocks);
  if (plan.form.method == kernel::drawPoints) {
    const auto samples = static_cast<std::size_t>(plan.drawing.samples);
    drawWith<PointRecord>(
        {kernels_.particles.binPoints, kernels_.pixels.gatherPoints, samples, sizeof(PointRecord)},
        job, canvas, times);
  } else {
    const Banding banding = bandingOf(canvas);
    const auto bands = static_cast<std::size_t>(
        std::min<double>(plan.largestSprite / (1 << banding.shift) + 2, banding.count));
    drawWith<SpriteRecord>(
        {kernels_.particles.binSprites, kernels_.pixels.gatherSprites, bands, 4 * sizeof(float)},
        job, canvas, times);
  }
}

template <class Record>
std::vector<Bins<Record>> Painter::emptyBins(int shares, std::size_t records, int bands) {
  constexpr std::uint32_t pageLength = Bins<Record>::pageLength;
  const std::size_t pages = records / pageLength + bands + 1;
  const std::size_t links =
      divideUp<std::size_t>(pages + bands, 16) * 16 + 16;  // No shared cache lines.
  reserve(records_, shares * pages * pageLength * sizeof(Record));
  reserve(links_, shares * links * sizeof(std::uint32_t));

  std::vector<Bins<Record>> all;
  for (int share = 0; share < shares; ++share) {
    std::uint32_t* cursors = links_.as<std::uint32_t>() + share * links;
    for (int band = 0; band < bands; ++band) {
      cursors[band] = band * pageLength;
    }
    all.push_back({records_.as<Record>() + share * pages * pageLength, cursors + bands, cursors,
                   static_cast<std::uint32_t>(bands)});
  }
  return all;
}

template <class Record>
void Painter::drawWith(const Method<Record>& method, const LayerJob& job, const Canvas& canvas,
                       StageTimes& times) {
  const Banding banding = bandingOf(canvas);
  const std::size_t blocks = divideUp(job.count, Block::length);
  const int shares =
      static_cast<int>(std::clamp<std::size_t>(blocks / 16, 1, std::size_t{2} * workers_.count()));
  const std::size_t recordsPerBlock = Block::length * method.recordsPerParticle;
  const std::size_t blocksPerShare =
      std::clamp<std::size_t>(batchBytes / sizeof(Record) / shares / recordsPerBlock, 1,
                              divideUp<std::size_t>(blocks, shares));
  const std::size_t batches = divideUp(blocks, blocksPerShare * shares);

  const int planeLength = (banding.stride << banding.shift) + static_cast<int>(Block::length);
  const std::size_t tileBytes = planeLength * method.bytesPerPixel;
  reserve(heldTiles_, batches > 1 ? tileBytes * banding.count : 0);
  reserve(spilled_, std::size_t{3} * planeLength * banding.count * sizeof(std::uint32_t));
  std::vector<Tile> tiles(banding.count);

  for (std::size_t batch = 0; batch < batches; ++batch) {
    Stopwatch watch;
    std::vector<Bins<Record>> bins =
        emptyBins<Record>(shares, blocksPerShare * recordsPerBlock, banding.count + 1);
    workers_.run(shares, [&](int share) {
      const auto slotOf = [&](std::size_t place) {
        return static_cast<std::uint32_t>(std::min<std::size_t>(
            (batch * shares + place) * blocksPerShare * Block::length, job.count));
      };
      method.bin(job, {slotOf(share), slotOf(share + 1)}, banding, bins[share]);
    });
    times[static_cast<int>(Stage::particles)] += watch.lap() * 1000;

    workers_.run(banding.count, [&](int band) {
      Tile& tile = tiles[band];
      for (const Bins<Record>& share : bins) {
        if (share.empty(band)) {
          continue;
        }
        if (tile.pixels == nullptr) {
          tile = {static_cast<std::uint32_t>(band),
                  {band << banding.shift, std::min((band + 1) << banding.shift, canvas.height)},
                  planeLength,
                  batches > 1 ? heldTiles_.as<std::byte>() + band * tileBytes
                              : workers_.tile(tileBytes),
                  spilled_.as<std::uint32_t>() + std::size_t{3} * planeLength * band,
                  false};
        }
        method.gather(job, share, tile, banding.stride);
      }
      if (batch + 1 == batches && tile.pixels != nullptr) {
        kernels_.pixels.composite(job, tile, canvas);
      }
    });
    times[static_cast<int>(Stage::composite)] += watch.lap() * 1000;
  }
}

}  // namespace spindrift::cpu
