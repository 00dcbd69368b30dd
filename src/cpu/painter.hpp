#pragma once

#include <vector>

#include "cpu/workers.hpp"
#include "sim/backend.hpp"

namespace spindrift::cpu {

/// Steps a layer and draws it, without atomics and without a picture for each thread.
///
/// Workers first take runs of slots and file what they draw by band of the picture. Then each takes
/// a band, and plays its records in slot order into a tile that fits its cache.
class Painter {
 public:
  Painter(const Kernels& kernels, Workers& workers) : kernels_(kernels), workers_(workers) {}

  static std::uint64_t bytesFor(Size size);

  void draw(const LayerPlan& plan, Block* blocks, const Canvas& canvas, StageTimes& times);

 private:
  template <class Record>
  struct Method {
    void (*bin)(const LayerJob&, Slots, Banding, Bins<Record>&);
    void (*gather)(const LayerJob&, const Bins<Record>&, Tile&, int stride);
    std::size_t recordsPerParticle;
    std::size_t bytesPerPixel;
  };

  template <class Record>
  void drawWith(const Method<Record>& method, const LayerJob& job, const Canvas& canvas,
                StageTimes& times);

  template <class Record>
  std::vector<Bins<Record>> emptyBins(int shares, std::size_t records, int bands);

  const Kernels& kernels_;
  Workers& workers_;
  Pages records_;
  Pages links_;
  Pages heldTiles_;  ///< For layers that take several batches.
  Pages spilled_;
};

}  // namespace spindrift::cpu
