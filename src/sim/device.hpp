#pragma once

#include <array>
#include <atomic>
#include <future>
#include <memory>
#include <span>

#include "image/image.hpp"
#include "sim/plan.hpp"

// A device makes memory and runs small passes over it. It keeps nothing of any scene, so several
// can share it. A Backend puts the passes in order.
namespace spindrift {

/// The parts of a frame that are timed.
enum class Pass { trails, particles, composite, look };
constexpr std::array<std::string_view, 4> passNames{"trails", "particles", "composite", "look"};
using PassTimes = std::array<double, passNames.size()>;  ///< Milliseconds.

/// A layer's particles, as `count` columns of words in blocks of kernel::blockSlots. A scene's
/// cells are one such column.
class Columns {
 public:
  explicit Columns(int columnCount) : count(columnCount) {}
  virtual ~Columns() = default;

  [[nodiscard]] std::size_t blockWords() const { return count * std::size_t{kernel::blockSlots}; }

  [[nodiscard]] virtual std::uint32_t blocks() const = 0;
  /// Blocks that remain keep their words, and those of an empty one's first resize are zero.
  virtual void resize(std::uint32_t blocks) = 0;
  /// Both take whole blocks.
  virtual void read(std::uint32_t firstBlock, std::span<std::uint32_t> into) const = 0;
  virtual void write(std::uint32_t firstBlock, std::span<const std::uint32_t> from) = 0;

  [[nodiscard]] std::vector<std::uint32_t> wordsOf(std::uint32_t firstBlock,
                                                   std::size_t blockCount) const {
    std::vector<std::uint32_t> words(blockCount * blockWords());
    read(firstBlock, words);
    return words;
  }

  const int count;
  std::uint32_t now = 0;  ///< The ticks taken so far, which packParticle() counts ages from.
};

/// A rectangle of values on a device.
struct Surface {
  explicit Surface(Size extent) : size(extent) {}
  virtual ~Surface() = default;

  const Size size;
};

/// Premultiplied colours as 16-bit whole numbers, with white at kernel::canvasWhite.
struct Canvas : Surface {
  using Surface::Surface;
};

/// Floats, for the glow and for long exposures. A new one is zero.
struct Grid : Surface {
  using Surface::Surface;
};

/// A finished picture, and the ways to bring it to the host.
struct Picture : Surface {
  Picture(Size extent, int bits) : Surface(extent), depth(bits) {}

  /// It stays valid until the next pass.
  virtual const Image& read() = 0;
  virtual std::future<Image> request() = 0;

  const int depth;
};

/// Passes take effect in the order of their calls, though a device may run them later. What it
/// makes must not outlive it.
class Device {
 public:
  virtual ~Device() = default;

  /// Backend passes these seven on, and describes them.
  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual std::string description() const = 0;
  [[nodiscard]] virtual std::uint64_t freeMemory() const = 0;
  virtual bool prepare(std::span<const LayerPlan> plans) = 0;
  virtual void stopWhen(const std::atomic<bool>* stop) = 0;
  virtual void wait() = 0;
  virtual PassTimes takeTimes() = 0;
  /// The most that its passes need for themselves at this size.
  [[nodiscard]] virtual std::uint64_t scratchBytes(Size size) const = 0;

  virtual std::unique_ptr<Columns> makeColumns(int count) = 0;
  virtual std::unique_ptr<Columns> makeCells() = 0;
  virtual std::unique_ptr<Canvas> makeCanvas(Size size) = 0;
  virtual std::unique_ptr<Grid> makeGrid(Size size) = 0;
  virtual std::unique_ptr<Picture> makePicture(Size size, int depth) = 0;

  virtual void deposit(const Columns& particles, const DepositPlan& plan, Columns& cells) = 0;
  virtual void sweep(const FieldPlan& plan, Columns& cells) = 0;

  /// Takes particles through the plan's ticks.
  virtual void step(Columns& particles, const LayerPlan& plan) = 0;
  /// The same, and then draws them as paint for a canvas of this size.
  virtual void scatter(Columns& particles, const LayerPlan& plan, Size size) = 0;
  /// Lays the paint of the last scatter on a canvas.
  virtual void composite(Columns& particles, const LayerPlan& plan, Canvas& canvas) = 0;
  /// Or adds it to an accumulator.
  virtual void expose(const Columns& particles, const LayerPlan& plan, Grid& accumulator) = 0;
  /// Lays the plan's held picture on a canvas.
  virtual void compositeHeld(const LayerPlan& plan, Canvas& canvas) = 0;

  /// These take images of floats.
  virtual Image read(Canvas& canvas) = 0;
  virtual Image read(Grid& grid) = 0;
  virtual void write(const Image& image, Grid& grid) = 0;

  virtual void clear(Canvas& canvas) = 0;
  /// Blurs and fades one canvas into another.
  virtual void fade(const kernel::Fading& fading, Canvas& from, Canvas& to) = 0;

  /// Averages cells of the finish's size.
  virtual void downsample(const kernel::Finish& finish, Canvas& from, Grid& to) = 0;
  virtual void halve(Grid& from, Grid& to) = 0;
  /// Blends a grid of half the size into `level`, by the finish's spread.
  virtual void upsample(const kernel::Finish& finish, Grid& from, Grid& level) = 0;
  /// `glow` is null if there is none.
  virtual void finish(const kernel::Finish& finish, Canvas& canvas, Grid* glow, Picture& to) = 0;
};

}  // namespace spindrift
