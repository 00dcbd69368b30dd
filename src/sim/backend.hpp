#pragma once

#include "sim/pool.hpp"

namespace spindrift {

struct LayerPass {
  Pool* pool;
  LayerPlan plan;
};

/// An accumulator gathers light, with no fade and no limit, until the picture is reset.
enum class DrawTarget { canvas, accumulator };

struct PicturePlan {
  kernel::Fading fading{};
  std::vector<LayerPass> layers;
  bool feedsTrails = true;  ///< False for a frame between ticks.
  /// Where a layer stays out of the trails, the picture parts from them after `shared` layers. The
  /// rest of `layers` go into the trails alone, and then these into the picture.
  std::vector<LayerPass> pictureOnly{};
  std::size_t shared = 0;
  DrawTarget target = DrawTarget::canvas;
};

/// What a tick does to a scene's fields, before its layers take it.
struct FieldsPlan {
  struct Deposit {
    Pool* pool;
    DepositPlan plan;
  };

  Columns* cells = nullptr;
  std::vector<Deposit> deposits{};
  std::vector<FieldPlan> fields{};
};

enum class BackendChoice { automatic, gpu, cpu };

/// Runs one scene's plans on a device: it keeps the trails and the picture, and orders the passes
/// of a frame. It knows nothing of scenes or time. What it makes must not outlive it.
class Backend {
 public:
  /// Backends that share a device must be used from one thread.
  explicit Backend(std::shared_ptr<Device> device) : device_(std::move(device)) {}

  /// "gpu" or "cpu".
  [[nodiscard]] std::string_view name() const { return device_->name(); }
  [[nodiscard]] std::string device() const { return device_->description(); }
  [[nodiscard]] std::uint64_t freeMemory() const { return device_->freeMemory(); }
  /// The most that its picture buffers can take at this size.
  [[nodiscard]] std::uint64_t pictureBytes(Size size) const;

  std::unique_ptr<Pool> makePool();
  /// One column, for the planes of all fields or the events of all parents.
  std::unique_ptr<Columns> makeCells() { return device_->makeCells(); }
  /// A backend for a second scene, on the same device.
  std::unique_ptr<Backend> makeSibling() { return std::make_unique<Backend>(device_); }

  /// Sets the picture's size and empties the trails.
  void resetPicture(Size size);
  void advanceFields(const FieldsPlan& plan);
  /// Takes a layer through its plan's ticks, and draws nothing.
  void step(const LayerPass& layer);
  /// Blurs and fades the trails, then steps each layer and draws it over them.
  void draw(const PicturePlan& plan);
  /// Turns what was last drawn into the finished picture.
  void finishPicture(const kernel::Finish& finish);

  /// The finished picture, where the device keeps it.
  [[nodiscard]] Picture& finishedPicture() const;
  /// The finished picture, premultiplied. It stays valid until the next call to the backend.
  const Image& picture() { return finishedPicture().read(); }
  /// Starts reading the finished picture, which later frames leave alone. Collect it on this
  /// thread, while the backend lives.
  std::future<Image> requestPicture() { return finishedPicture().request(); }

  /// What was last drawn, before it is finished, as floats with white at kernel::canvasWhite.
  Image hdrImage() { return accumulator_ ? device_->read(*accumulator_) : device_->read(*drawn_); }
  /// The glow of such a picture, from the means of its cells.
  Image spreadGlow(const kernel::Finish& finish, const Image& cells);

  /// Builds what plans of these structures need, and returns whether that is done. A device that
  /// can build in the background does not wait, and is asked again.
  bool prepare(std::span<const LayerPlan> plans) { return device_->prepare(plans); }
  /// While `*stop` is set, long work gives up within a moment by throwing Interrupted.
  void stopWhen(const std::atomic<bool>* stop) { device_->stopWhen(stop); }
  /// Returns once all work so far is done.
  void wait() { device_->wait(); }
  /// The time of the work that has finished since the last call. Never waits.
  PassTimes takeTimes() { return device_->takeTimes(); }

 private:
  void paint(std::span<const LayerPass> layers, Canvas& canvas);
  void expose(std::span<const LayerPass> layers);
  Grid& firstGlowLevel(Size size);
  void spreadGlow(const kernel::Finish& finish);

  std::shared_ptr<Device> device_;
  // The ping-pong pair. A tick draws over the faded trail in the other, and the two swap.
  std::unique_ptr<Canvas> trail_;
  std::unique_ptr<Canvas> other_;
  Canvas* drawn_ = nullptr;
  std::unique_ptr<Grid> accumulator_;
  std::array<std::unique_ptr<Grid>, kernel::glowLevels> glow_;
  std::unique_ptr<Picture> picture_;
};

}  // namespace spindrift
