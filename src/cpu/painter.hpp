#pragma once

#include "cpu/layer_job.hpp"

namespace spindrift::cpu {

/// Steps a layer and draws it, without atomics and without a picture for each thread.
///
/// Workers first take runs of slots and file what they draw by band of the picture. Later each
/// takes a band, and plays its records in slot order into a tile that fits its cache.
class Painter {
 public:
  /// Empties a tile onto a canvas or an accumulator.
  using Composite = std::function<void(const LayerJob&, Tile&)>;
  /// Finishes one band of a layer, and lays it down.
  using Paint = std::function<void(int band, const Composite&)>;

  /// The queue holds the paint of earlier layers, and is run when their memory is needed.
  Painter(const Kernels& kernels, Workers& workers, BandQueue& queue, PassTimes& times)
      : kernels_(kernels), workers_(workers), queue_(queue), times_(times) {}

  static std::uint64_t bytesFor(Size size);

  Paint scatter(const Columns& particles, const LayerPlan& plan, Size size);
  /// Lets go of what unfinished work has left in the tiles.
  void forget();

 private:
  template <class Record>
  class BinnedLayer;

  /// Room for records, which lasts until the queue has run.
  std::byte* reserveRecords(std::size_t bytes, bool alone);

  const Kernels& kernels_;
  Workers& workers_;
  BandQueue& queue_;
  PassTimes& times_;
  Pages records_;
  std::size_t recordsUsed_ = 0;
  Pages carriedTiles_;  ///< For a layer that takes several batches.
  Pages spilled_;
};

}  // namespace spindrift::cpu
