#pragma once

#include "cpu/layer_job.hpp"

namespace spindrift::cpu {

/// Steps a layer and draws it, without atomics and without a picture for each thread.
///
/// Workers first take runs of slots, and bin what they draw by band of the picture. Later, each
/// takes a band and rasterises its records in slot order, into a tile that fits its cache.
class Painter {
 public:
  /// Composites a tile onto a canvas or an accumulator, and clears the tile.
  using Composite = std::function<void(const LayerJob&, Tile&)>;
  /// Rasterises one band of a layer, and composites it.
  using Paint = std::function<void(int band, const Composite&)>;

  /// The queue's pending passes use the records of earlier layers, so it is run to free them.
  Painter(const Kernels& kernels, Workers& workers, BandQueue& queue, PassTimes& times)
      : kernels_(kernels), workers_(workers), queue_(queue), times_(times) {}

  static std::uint64_t bytesFor(Size size);

  Paint scatter(const Columns& particles, const LayerPlan& plan, Size size, Joins joins);
  /// Discards whatever interrupted work has left in the tiles.
  void discardMemory();

 private:
  template <class Record>
  class BinnedLayer;

  /// The memory stays valid until the queue has run. With `alone`, pending layers are run first.
  std::byte* reserveRecords(std::size_t bytes, bool alone);

  const Kernels& kernels_;
  Workers& workers_;
  BandQueue& queue_;
  PassTimes& times_;
  Pages records_;
  std::size_t recordsUsed_ = 0;
  Pages carriedTiles_;             ///< Tiles that persist between the batches of one layer.
  std::vector<Tile> joinedTiles_;  ///< Those that a layer of smoke leaves for the next.
  Pages spilled_;
};

}  // namespace spindrift::cpu
