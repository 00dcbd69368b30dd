#include "cpu/painter.hpp"

#include <algorithm>
#include <cmath>

#include "base/stopwatch.hpp"

namespace spindrift::cpu {

namespace {

/// The memory for one batch of records. More particles take more batches, not more memory.
constexpr std::size_t batchBytes = std::size_t{32} << 20;

/// Marks the columns that points land on, unless there are so many that looking costs more.
void markTouched(std::span<const Page<PointRecord>> pages, Tile& tile) {
  std::size_t count = 0;
  for (const Page<PointRecord>& page : pages) {
    count += page.count;
  }
  if (count > static_cast<std::size_t>(tile.stride)) {
    return std::fill(std::begin(tile.touched), std::end(tile.touched), true);
  }
  for (const Page<PointRecord>& page : pages) {
    for (const PointRecord record : std::span(page.records, page.count)) {
      tile.touched[static_cast<int>(record >> 48) % tile.stride / widestBundle] = true;
    }
  }
}

/// Whether the sprites overlap enough for occlusion culling to pay off.
template <class Record>
bool hasHighOverdraw(const std::vector<Page<Record>>& pages, const Tile& tile) {
  constexpr std::size_t deep = 2;
  std::size_t columns = 0;
  for (const Page<Record>& page : pages) {
    columns +=
        page.count * static_cast<std::size_t>(page.records->box.right - page.records->box.left);
  }
  return columns > deep * tile.stride;
}

}  // namespace

/// One layer's records and tiles, for one frame.
template <class Record>
class Painter::BinnedLayer {
 public:
  static constexpr bool isPoints = std::is_same_v<Record, PointRecord>;

  BinnedLayer(Painter& painter, const Columns& particles, const LayerPlan& plan, Size size,
              Joins joins)
      : painter_(painter),
        joins_(joins),
        planned_(plan, particles),
        height_(size.height),
        banding_(bandingOf(size)),
        planeLength_((banding_.stride << banding_.shift) + widestBundle) {
    const std::size_t blocks = divideUp(plan.count, kernel::blockSlots);
    const double spanned = std::ceil((std::floor(plan.largestSprite) - 1) / (1 << banding_.shift));
    const auto perParticle = static_cast<std::size_t>(
        isPoints ? plan.drawing.raster.samples : std::min<double>(spanned + 1, banding_.count));
    const std::size_t perBlock = kernel::blockSlots * perParticle;
    bins_.resize(
        std::clamp<std::size_t>(blocks / 16, 1, std::size_t{2} * painter.workers_.count()));
    blocksPerShare_ =
        std::max<std::size_t>(1, std::min(batchBytes / sizeof(Record) / bins_.size() / perBlock,
                                          divideUp(blocks, bins_.size())));
    batches_ = divideUp(blocks, blocksPerShare_ * bins_.size());
    batches_ = std::max<std::size_t>(batches_, joins.previous ? 1 : 0);
    reserveMemory(blocksPerShare_ * perBlock);
  }

  /// Bins every batch, and rasterises all but the last into the tiles.
  void binAll() {
    for (std::size_t batch = 0; batch < batches_; ++batch) {
      Stopwatch watch;
      painter_.workers_.run(static_cast<int>(bins_.size()),
                            [&](int share) { bin(batch * bins_.size() + share, bins_[share]); });
      painter_.times_[static_cast<int>(Pass::particles)] += watch.lap() * 1000;
      if (batch + 1 < batches_ || joins_.next) {
        painter_.workers_.run(banding_.count, [&](int band) { gather(band, carried_[band]); });
        painter_.times_[static_cast<int>(Pass::composite)] += watch.lap() * 1000;
      }
    }
    if (joins_.next) {
      painter_.joinedTiles_ = carried_;
    }
  }

  void paint(int band, const Composite& composite) {
    if (batches_ == 0) {
      return;
    }
    Tile tile = carries() ? carried_[band] : tileOf(band, painter_.workers_.tile(tileBytes()));
    gather(band, tile);
    composite(job(), tile);
  }

 private:
  [[nodiscard]] const LayerJob& job() const { return planned_.job(); }

  [[nodiscard]] bool carries() const { return batches_ > 1 || joins_.previous || joins_.next; }

  [[nodiscard]] const auto& spriteKernels() const {
    if constexpr (std::is_same_v<Record, SpriteRecord>) {
      return painter_.kernels_.sprites;
    } else {
      return painter_.kernels_.fullSprites;
    }
  }

  [[nodiscard]] std::size_t tileBytes() const {
    return planeLength_ *
           (job().key.drawing.blend == kernel::blendSmoke ? Tile::mostSums * sizeof(std::uint32_t)
            : isPoints                                    ? sizeof(PointRecord)
                       : (job().key.drawing.blend == kernel::blendAdd ? 3 : 4) * sizeof(float));
  }

  [[nodiscard]] Tile tileOf(int band, std::byte* pixels) const {
    return {rowsOf(band, banding_, height_), banding_.stride, planeLength_, pixels,
            painter_.spilled_.template as<std::uint32_t>() +
                std::size_t{Tile::mostSums} * planeLength_ * band};
  }

  void reserveMemory(std::size_t recordsPerShare) {
    const std::size_t bands = banding_.count + 1;
    const std::size_t pages = recordsPerShare / Bins<Record>::pageLength + bands + 1;
    const std::size_t recordBytes = pages * Bins<Record>::pageLength * sizeof(Record);
    const std::size_t linkBytes = divideUp<std::size_t>(pages + bands, 16) * 64;
    std::byte* memory =
        painter_.reserveRecords(bins_.size() * (recordBytes + linkBytes), carries());
    for (Bins<Record>& bins : bins_) {
      auto* cursors = reinterpret_cast<std::uint32_t*>(memory + recordBytes);
      bins = {reinterpret_cast<Record*>(memory), cursors + bands, cursors, 0};
      memory += recordBytes + linkBytes;
    }
    painter_.spilled_.reserve(sizeof(std::uint32_t) * Tile::mostSums * planeLength_ *
                              banding_.count);
    if (joins_.previous) {
      carried_ = painter_.joinedTiles_;
    } else if (carries()) {
      painter_.carriedTiles_.reserve(tileBytes() * banding_.count);
      for (int band = 0; band < banding_.count; ++band) {
        carried_.push_back(
            tileOf(band, painter_.carriedTiles_.template as<std::byte>() + band * tileBytes()));
      }
    }
  }

  void bin(std::size_t share, Bins<Record>& bins) const {
    const auto slotOf = [&](std::size_t place) {
      return static_cast<std::uint32_t>(
          std::min<std::size_t>(place * blocksPerShare_ * kernel::blockSlots, job().count));
    };
    bins.reset(banding_.count + 1);
    for (std::uint32_t first = slotOf(share), end = slotOf(share + 1); first < end;
         first += slotsAtOnce) {
      painter_.workers_.throwIfStopped();
      const Slots slots{first, std::min(first + slotsAtOnce, end)};
      const ParticleKernels& kernels = particleKernelsFor(painter_.kernels_, job());
      if constexpr (isPoints) {
        kernels.binPoints(job(), slots, banding_, bins);
      } else if constexpr (std::is_same_v<Record, SpriteRecord>) {
        kernels.binSprites(job(), slots, banding_, bins);
      } else {
        kernels.binFullSprites(job(), slots, banding_, bins);
      }
    }
  }

  void gather(int band, Tile& tile) const {
    std::vector<Page<Record>> pages;
    for (const Bins<Record>& bins : bins_) {
      bins.forEachPage(band, [&](const Page<Record>& page) { pages.push_back(page); });
    }
    if (carries() && pages.size() > 2 * bins_.size()) {
      loadIntoCache(tile);
    }
    if constexpr (isPoints) {
      markTouched(pages, tile);
      for (const Page<Record>& page : pages) {
        painter_.kernels_.gatherPoints(job(), page, tile);
      }
    } else {
      if (job().key.drawing.blend != kernel::blendAdd && hasHighOverdraw(pages, tile)) {
        cull(pages, tile.rows);
      }
      for (const Page<Record>& page : pages) {
        painter_.workers_.throwIfStopped();
        spriteKernels().gather(job(), page, tile);
      }
    }
  }

  /// A carried tile has left the cache, and reading it in order is faster than at random. So many
  /// prefetch instructions in a row would be dropped.
  void loadIntoCache(const Tile& tile) const {
    for (std::size_t byte = 0, end = tileBytes(); byte < end; byte += 64) {
      [[maybe_unused]] const char unused = static_cast<const volatile char*>(tile.pixels)[byte];
    }
  }

  void cull(std::span<const Page<Record>> pages, Rows rows) const {
    OcclusionMask cover{};
    for (auto page = pages.rbegin(); page != pages.rend(); ++page) {
      painter_.workers_.throwIfStopped();
      spriteKernels().cull(job(), *page, rows, cover);
    }
  }

  Painter& painter_;
  Joins joins_;
  PlannedJob planned_;
  int height_;
  Banding banding_;
  int planeLength_;
  std::vector<Bins<Record>> bins_;  ///< One for each share of a batch, in slot order.
  std::size_t blocksPerShare_ = 0;
  std::size_t batches_ = 0;
  std::vector<Tile> carried_;
};

std::uint64_t Painter::bytesFor(Size size) {
  return batchBytes + size.area() * (4 * sizeof(float) + 3 * sizeof(std::uint32_t));
}

Painter::Paint Painter::scatter(const Columns& particles, const LayerPlan& plan, Size size,
                                Joins joins) {
  const auto start = [](auto layer) -> Paint {
    layer->binAll();
    return [layer](int band, const Composite& composite) { layer->paint(band, composite); };
  };
  return plan.key.drawing.method == kernel::drawPoints
             ? start(
                   std::make_shared<BinnedLayer<PointRecord>>(*this, particles, plan, size, joins))
         : isDrawnPlainly(plan.key, particles.count)
             ? start(
                   std::make_shared<BinnedLayer<SpriteRecord>>(*this, particles, plan, size, joins))
             : start(std::make_shared<BinnedLayer<FullSpriteRecord>>(*this, particles, plan, size,
                                                                     joins));
}

std::byte* Painter::reserveRecords(std::size_t bytes, bool alone) {
  recordsUsed_ = queue_.holds(Pass::composite) ? recordsUsed_ : 0;
  if (recordsUsed_ > 0 && (alone || recordsUsed_ + bytes > records_.size())) {
    queue_.run();
    recordsUsed_ = 0;
  }
  records_.reserve(std::max(bytes, batchBytes));
  recordsUsed_ += bytes;
  return records_.as<std::byte>() + recordsUsed_ - bytes;
}

void Painter::discardMemory() {
  carriedTiles_ = {};
  spilled_ = {};
  workers_.discardMemory();
}

}  // namespace spindrift::cpu
