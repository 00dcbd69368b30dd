#pragma once

#include <array>
#include <atomic>
#include <future>
#include <memory>
#include <span>

#include "image/image.hpp"
#include "sim/plan.hpp"

namespace spindrift {

enum class Pass { trails, particles, composite, look };
constexpr std::array<std::string_view, 4> passNames{"trails", "particles", "composite", "look"};
using PassTimes = std::array<double, passNames.size()>;  ///< Milliseconds.

/// The work that a GPU is given. A slower device has its long passes cut into more dispatches.
struct WorkCounts {
  std::int64_t dispatches = 0;  ///< Draws count as well.
  std::int64_t barriers = 0;
  double atomics = 0;  ///< As if every particle showed, and no sum carried.
  double bytes = 0;    ///< Of particles and pictures, as if each pass moved all that it may, once.
};

/// A copy of the words of some Columns, which may still be on its way to the host. It may outlive
/// its device, but not that device's GL context.
class Snapshot {
 public:
  virtual ~Snapshot() = default;

  /// Takes the part that the last call asked for, and asks for the next. Returns whether any is
  /// left.
  virtual bool advance() = 0;
  /// Waits for all that is left.
  const std::vector<std::uint32_t>& words() {
    while (advance()) {
    }
    return words_;
  }

 protected:
  std::vector<std::uint32_t> words_;
};

/// Device memory that holds `count` columns of words, in blocks of kernel::blockSlots slots. It
/// stores a layer's particles or, with one column, a scene's field cells, spawn events or smoke.
class Columns {
 public:
  explicit Columns(int columnCount) : count(columnCount) {}
  virtual ~Columns() = default;

  [[nodiscard]] std::size_t blockWords() const { return count * std::size_t{kernel::blockSlots}; }

  [[nodiscard]] virtual std::uint32_t blocks() const = 0;
  /// Remaining blocks keep their contents. Growing from zero blocks gives zeroed memory.
  virtual void resize(std::uint32_t blocks) = 0;
  /// read() and write() transfer whole blocks.
  virtual void read(std::uint32_t firstBlock, std::span<std::uint32_t> into) const = 0;
  virtual void write(std::uint32_t firstBlock, std::span<const std::uint32_t> from) = 0;

  [[nodiscard]] std::vector<std::uint32_t> wordsOf(std::uint32_t firstBlock,
                                                   std::size_t blockCount) const {
    std::vector<std::uint32_t> words(blockCount * blockWords());
    read(firstBlock, words);
    return words;
  }
  /// Copies all blocks as they are now. The slow part of that is done later, in about `parts`
  /// parts.
  [[nodiscard]] virtual std::unique_ptr<Snapshot> snapshot(std::int64_t parts) const = 0;

  const int count;
  std::uint32_t now = 0;  ///< The ticks stepped so far. packParticle() stores ages relative to it.
};

struct Surface {
  explicit Surface(Size extent) : size(extent) {}
  virtual ~Surface() = default;

  const Size size;
};

/// Holds premultiplied 16-bit integer colours, with white at kernel::canvasWhite.
struct Canvas : Surface {
  using Surface::Surface;
};

/// Holds floats, for the glow, long exposures and motion blur. A new grid is zeroed.
struct Grid : Surface {
  using Surface::Surface;
};

struct Picture : Surface {
  Picture(Size extent, int bits) : Surface(extent), depth(bits) {}

  /// The image stays valid until the next pass.
  virtual const Image& read() = 0;
  virtual std::future<Image> request() = 0;

  const int depth;
};

/// The 8-bit pictures that lie behind and in front of the particles. Either may be null.
struct Plates {
  Picture* back = nullptr;
  Picture* front = nullptr;
};

/// Layers of smoke that follow each other share their sums, and are composited as one.
struct Joins {
  bool previous = false;
  bool next = false;
};

/// Allocates memory and runs single passes, which a Backend orders. It keeps no state of a scene,
/// so several backends can share it. Passes take effect in the order of their calls, but may run
/// later. The objects that a device makes must not outlive it.
class Device {
 public:
  virtual ~Device() = default;

  /// Backend forwards the next eight functions, and documents them.
  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual std::string description() const = 0;
  [[nodiscard]] virtual std::uint64_t freeMemory() const = 0;
  virtual bool prepare(std::span<const LayerPlan> plans) = 0;
  virtual void stopWhen(const std::atomic<bool>* stop) = 0;
  virtual void wait() = 0;
  virtual PassTimes takeTimes() = 0;
  virtual WorkCounts takeCounts() = 0;
  /// An upper bound on the temporary memory of the passes at this size.
  [[nodiscard]] virtual std::uint64_t scratchBytes(Size size) const = 0;

  virtual std::unique_ptr<Columns> makeColumns(int count) = 0;
  virtual std::unique_ptr<Columns> makeCells() = 0;
  virtual std::unique_ptr<Canvas> makeCanvas(Size size) = 0;
  /// With 3 channels, a device need not keep alpha.
  virtual std::unique_ptr<Grid> makeGrid(Size size, int channels) = 0;
  virtual std::unique_ptr<Picture> makePicture(Size size, int depth) = 0;

  virtual void deposit(const Columns& particles, const DepositPlan& plan, Columns& cells) = 0;
  virtual void sweep(const FieldPlan& plan, Columns& cells) = 0;

  /// Adds a layer of smoke to `plan.cells`. Scanning that volume then clears its sums.
  virtual void depositSmoke(const Columns& particles, const LayerPlan& plan) = 0;
  virtual void scanVolume(const Columns& volume) = 0;

  virtual void step(Columns& particles, const LayerPlan& plan) = 0;
  /// Steps like step(), and also draws the particles into a temporary buffer of this size.
  virtual void scatter(Columns& particles, const LayerPlan& plan, Size size, Joins joins) = 0;
  /// Composites the result of the last scatter() onto a canvas.
  virtual void composite(Columns& particles, const LayerPlan& plan, Canvas& canvas) = 0;
  /// Adds the result of the last scatter() to an accumulator.
  virtual void expose(const Columns& particles, const LayerPlan& plan, Grid& accumulator) = 0;
  virtual void compositeHeld(const LayerPlan& plan, Canvas& canvas) = 0;

  /// These three functions transfer float images.
  virtual Image read(Canvas& canvas) = 0;
  virtual Image read(Grid& grid) = 0;
  virtual void write(const Image& image, Grid& grid) = 0;

  virtual void clear(Canvas& canvas) = 0;
  /// Blurs and fades one canvas into another.
  virtual void fade(const kernel::Fading& fading, Canvas& from, Canvas& to) = 0;
  /// Resamples one canvas into another.
  virtual void warp(const kernel::Warp& warp, Canvas& from, Canvas& to) = 0;
  /// Composites one canvas over another.
  virtual void overlay(Canvas& above, Canvas& canvas) = 0;

  /// Averages squares of `finish.glowCell` pixels on a side.
  virtual void downsample(const kernel::Finish& finish, Canvas& from, Grid& to) = 0;
  virtual void halve(Grid& from, Grid& to) = 0;
  /// Blends a grid of half the size into `level`, weighted by `finish.glowSpread`.
  virtual void upsample(const kernel::Finish& finish, Grid& from, Grid& level) = 0;
  /// `glow` is null if there is none.
  virtual void finish(const kernel::Finish& finish, Canvas& canvas, Grid* glow, Plates plates,
                      Picture& to) = 0;

  /// Makes a plate transparent, given that only the rows [top, bottom) are not.
  virtual void erase(Picture& plate, int top, int bottom) = 0;
  virtual void paste(const PastePlan& plan, Picture& plate) = 0;
  /// Copies one plate to another, with a liquid over it.
  virtual void shadeSurface(const kernel::Shading& shading, Columns& cells, Picture& dry,
                            Picture& wet) = 0;
  /// Adds a canvas to the sums of a frame's sub-frames. The last writes `mean` instead.
  virtual void addSubframe(const kernel::Finish& finish, const kernel::Subframe& subframe,
                           Canvas& canvas, Plates plates, Grid& sums, Canvas& mean) = 0;
};

}  // namespace spindrift
