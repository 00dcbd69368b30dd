#pragma once

#include "sim/plate_painter.hpp"
#include "sim/pool.hpp"

namespace spindrift {

struct LayerPass {
  Pool* pool;
  LayerPlan plan;
};

/// The accumulator sums light without fading or clamping, until the picture is reset.
enum class DrawTarget { canvas, accumulator };

/// Layers that share their trails.
struct TrailGroup {
  std::vector<LayerPass> layers{};
  /// If a layer stays out of the trails, only the first `shared` of `layers` go into both the
  /// trails and the picture. The rest go into the trails, and `pictureOnly` into the picture.
  std::vector<LayerPass> pictureOnly{};
  std::size_t shared = 0;
};

struct PicturePlan {
  kernel::Fading fading{};
  std::vector<TrailGroup> groups = std::vector<TrailGroup>(1);  ///< From the bottom up.
  std::int64_t trailTicks = 0;  ///< No trail lasts for more draws than this.
  bool feedsTrails = true;      ///< False for a frame between ticks.
  DrawTarget target = DrawTarget::canvas;
  /// The layers of smoke are first added to the volume, which is null in a scene that has none.
  std::vector<LayerPass> smoke{};
  const Columns* volume = nullptr;
  std::optional<kernel::Warp> feedback{};  ///< It moves the trails before they fade.
};

/// The work on a scene's fields in one tick. It runs before the layers are stepped.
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

/// Runs one scene's plans on a device. It owns the trails and the picture, orders a frame's passes,
/// and knows nothing of scenes or time. The objects that it makes must not outlive it.
class Backend {
 public:
  /// Backends that share a device must be used from one thread.
  explicit Backend(std::shared_ptr<Device> device) : device_(std::move(device)) {}

  /// Returns "gpu" or "cpu".
  [[nodiscard]] std::string_view name() const { return device_->name(); }
  [[nodiscard]] std::string device() const { return device_->description(); }
  [[nodiscard]] std::uint64_t freeMemory() const { return device_->freeMemory(); }
  /// An upper bound on the memory of the picture buffers at this size.
  [[nodiscard]] std::uint64_t pictureBytes(Size size, std::size_t trailGroups = 1) const;

  std::unique_ptr<Pool> makePool();
  /// A zeroed buffer for the planes of all fields, all spawn events or smoke. Null if `blocks` is
  /// 0.
  std::unique_ptr<Columns> makeCells(std::uint32_t blocks);
  std::unique_ptr<Backend> makeSibling() { return std::make_unique<Backend>(device_); }

  /// Sets the picture's size and empties the trails.
  void resetPicture(Size size);
  void advanceFields(const FieldsPlan& plan);
  /// Steps a layer through its plan's ticks without drawing it.
  void step(const LayerPass& layer);
  /// Blurs and fades the trails, then steps each layer and draws it over them.
  void draw(const PicturePlan& plan);
  void paintPlates(const PlatesPlan& plan) { plates_.paint(*device_, drawn_->size, plan); }
  /// Adds what was last drawn to a frame's motion blur. After the last sub-frame, their mean counts
  /// as what was last drawn.
  void addSubframe(const kernel::Finish& finish, const kernel::Subframe& subframe);
  /// Shows what was last drawn through a kaleidoscope, or else as it is.
  void mirror(const std::optional<kernel::Warp>& mirrors);
  /// Adds the glow to what was last drawn, tone maps it, and stores it between the plates as the
  /// finished picture.
  void finishPicture(const kernel::Finish& finish);

  [[nodiscard]] Picture& finishedPicture() const;
  /// The finished picture, premultiplied. It stays valid until the next call to the backend.
  const Image& picture() { return finishedPicture().read(); }
  /// Starts an asynchronous readback, which later frames do not affect. Get the result on this
  /// thread, while the backend exists.
  std::future<Image> requestPicture() { return finishedPicture().request(); }

  /// What was last drawn, before tone mapping, as floats with white at kernel::canvasWhite.
  Image hdrImage() { return accumulator_ ? device_->read(*accumulator_) : device_->read(shown()); }
  [[nodiscard]] Plates plates() const { return plates_.plates(); }
  /// Computes the glow of such an image, given the means of its glow cells.
  Image spreadGlow(const kernel::Finish& finish, const Image& cells);

  /// Builds the shaders for these plans, and returns whether they are ready. A device that builds
  /// in the background returns at once, so call this again until it returns true.
  bool prepare(std::span<const LayerPlan> plans) { return device_->prepare(plans); }
  /// While `*stop` is set, long work soon throws Interrupted.
  void stopWhen(const std::atomic<bool>* stop) { device_->stopWhen(stop); }
  void wait() { device_->wait(); }
  /// The time of the passes that have finished since the last call. This never blocks.
  PassTimes takeTimes() { return device_->takeTimes(); }
  /// What has been asked of a GPU since the last call. It is zero on the CPU.
  WorkCounts takeCounts() { return device_->takeCounts(); }

 private:
  /// A ping-pong pair. Each tick fades `trail` into `other`, draws over it, and swaps the two.
  struct Trails {
    std::unique_ptr<Canvas> trail;
    std::unique_ptr<Canvas> other;
    std::int64_t idleDraws = 0;  ///< Since its layers last drew.
  };

  [[nodiscard]] Canvas& unmirrored() const { return showsMean_ ? *mean_ : *drawn_; }
  [[nodiscard]] Canvas& shown() const { return showsMirrored_ ? *warped_ : unmirrored(); }
  Canvas& warped(const kernel::Warp& warp, Canvas& canvas);
  Trails makeTrails(Size size);
  bool fitCanvases(const PicturePlan& plan, const TrailGroup& group, Trails& trails);
  Canvas& draw(const PicturePlan& plan, const TrailGroup& group, Trails& trails);
  void lightSmoke(const PicturePlan& plan);
  void paint(std::span<const LayerPass> layers, Canvas& canvas);
  void expose(std::span<const LayerPass> layers);
  Grid& firstGlowLevel(Size size);
  void spreadGlow(const kernel::Finish& finish);

  std::shared_ptr<Device> device_;
  std::vector<Trails> trails_;  ///< One pair for each group. A dark group above the first has none.
  Canvas* drawn_ = nullptr;
  std::unique_ptr<Grid> accumulator_;
  std::unique_ptr<Grid> subframeSums_;
  std::unique_ptr<Canvas> mean_;
  bool showsMean_ = false;
  std::unique_ptr<Canvas> warped_;  ///< The moved trails during a draw, and then the kaleidoscope.
  bool showsMirrored_ = false;
  bool depositInterrupted_ = false;
  PlatePainter plates_;
  std::array<std::unique_ptr<Grid>, kernel::glowLevels> glow_;
  std::unique_ptr<Picture> picture_;
};

}  // namespace spindrift
