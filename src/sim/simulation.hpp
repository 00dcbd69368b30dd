#pragma once

#include <functional>
#include <optional>

#include "base/progress.hpp"
#include "sim/backend.hpp"
#include "sim/checkpoints.hpp"
#include "sim/frames.hpp"
#include "sim/memory.hpp"
#include "sim/picture_obstacles.hpp"
#include "sim/plate_planner.hpp"
#include "sim/running_fields.hpp"
#include "sim/running_layer.hpp"
#include "sim/seek.hpp"

namespace spindrift {

/// Whether any layer moves in frames that fall between ticks.
bool interpolates(const Scene& scene);

/// Runs a scene on a backend. The window and every command make their frames through this class.
///
/// A scene or view that does not fit in memory, or a loop that is impossible, throws an InputError
/// before anything is allocated or changed. If the backend fails during a tick, the next seek
/// replays the particles.
class Simulation {
 public:
  /// The backend must outlive the simulation, and no other simulation may use it meanwhile.
  Simulation(Backend& backend, Scene scene, View view, const Simulation* lender = nullptr);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] Backend& backend() const { return *backend_; }
  /// The last tick taken. Tick 0 holds the first births.
  [[nodiscard]] std::int64_t tick() const { return playhead_.tick; }
  /// Whether the particles are those of this tick, and no restart is pending.
  [[nodiscard]] bool isAt(std::int64_t tick) const {
    return playhead_.started && playhead_.tick == tick;
  }
  [[nodiscard]] Moment momentOf(std::int64_t tick) const {
    return spindrift::momentOf(scene_, tick);
  }

  [[nodiscard]] Pointer pointer() const {
    return pointer_.value_or(pointerAt(scene_, recording_.get(), tick()));
  }

  /// Applies a live edit, which keeps existing particles. If allocation fails, all layers are lost.
  /// It takes the tables of images and text that `lender` has already built.
  void setScene(Scene scene, const Simulation* lender = nullptr);
  void setView(const View& view);
  /// Moves the particles to another backend.
  void setBackend(Backend& backend);
  /// Overrides the scene's scripted pointer, if set. It is interpolated over the next ticks.
  void setPointer(const std::optional<Pointer>& pointer);
  /// Sets recorded pointer input, which later ticks replay unless setPointer() overrides it.
  void setPointerRecording(std::shared_ptr<const PointerRecording> recording) {
    recording_ = std::move(recording);
  }
  /// The rate of the frames that will be shown, if not the tick rate. It sets the length of the
  /// motion blur, the times at which a video backdrop is sampled, and the ticks of layers that move
  /// once a frame.
  void setFrameRate(FrameRate rate) { frameRate_ = rate; }
  void setFidelity(Fidelity fidelity) { fidelity_ = fidelity; }
  /// Lets a scene with fields save checkpoints as it runs, and seek from them.
  void setCheckpoints(std::shared_ptr<Checkpoints> checkpoints) {
    checkpoints_ = std::move(checkpoints);
  }

  /// Forgets all particles and trails, so that the next seek replays them.
  void restart();

  enum class Want { state, picture };

  /// Does one short slice of a seek, and returns the ticks still to go. At 0, the state (and the
  /// picture, if wanted) is that of playing every tick from the start.
  std::int64_t approach(std::int64_t target, Want want = Want::picture);

  void seek(std::int64_t target, Want want = Want::picture, const Progress& progress = {});

  /// Like approach(), for the first tick that a frame needs. With motion blur, that is before
  /// `time`.
  std::int64_t approachFrame(TickTime time);
  /// Waits up to `patience` seconds for a video backdrop, and returns whether the frame has it.
  bool awaitBackdrop(TickTime time, double patience);
  /// Seeks to a frame's time, and draws its particles and plates.
  void drawFrame(TickTime time, const Progress& progress = {});
  /// The same, and then finishes its picture.
  void show(TickTime time, const Progress& progress = {});

  /// Takes `ticks` ticks exactly, but draws only the last, as a window that is behind does.
  void catchUp(std::int64_t ticks);
  /// Redraws the current state part of the way to the next tick, without changing the trails. The
  /// draw stands for `ticksShown` ticks, as in catchUp().
  void preview(double between, std::int64_t ticksShown = 1);
  /// Takes one tick, and adds its light to the backend's accumulator. All layers must be additive.
  void expose();
  /// These two are for the frame that lies `between` the current tick and the next.
  void paintPlates(double between = 0);
  void finishPicture(double between = 0);

  /// Reads a layer's slots from `first` on. Empty slots read as zero.
  [[nodiscard]] std::vector<Particle> particles(std::size_t layer, std::int64_t first,
                                                std::int64_t count) const {
    return layers_[layer].particles(first, count);
  }
  [[nodiscard]] std::vector<Extras> extras(std::size_t layer, std::int64_t first,
                                           std::int64_t count) const {
    return layers_[layer].extras(first, count);
  }
  /// The plan that draws a layer's current state without stepping it.
  [[nodiscard]] LayerPlan previewPlan(std::size_t layer, double between = 0,
                                      std::int64_t ticksShown = 1) const;

 private:
  using IsFrame = RunningLayer::IsFrame;

  void adopt(Scene scene, const Simulation* lender);
  void followMoves(std::int64_t tick);
  [[nodiscard]] std::uint64_t memoryHeld() const;
  [[nodiscard]] TickSpan spanTo(std::int64_t last) const;
  [[nodiscard]] Moment momentAt(TickTime time) const;
  [[nodiscard]] FrameClock clock() const {
    return {frameRate_.value_or(FrameRate{scene_.tickRate, 1}), fidelity_};
  }
  [[nodiscard]] std::vector<TickTime> subframesOf(TickTime time) const;
  /// A preview has drawn over the picture of its tick, which then takes a replay.
  void dropPreviewFor(TickTime time);
  void drawAt(TickTime time, const Progress& progress);
  void paintPlatesAt(TickTime time);
  void finishWithPlates();
  void mirror();
  void addDrawing(LayerPlan& plan, std::size_t layer, const FrameTiming& timing) const;
  void addPreview(std::vector<LayerPass>& passes, std::size_t layer, double between,
                  std::int64_t ticksShown = 1) const;
  void addSmoke(PicturePlan& picture, double between,
                std::span<const LayerPlan> pending = {}) const;
  [[nodiscard]] bool staysOutOfTrails(std::size_t layer) const;
  void stepSeparately(std::vector<LayerPlan>& plans);
  [[nodiscard]] IsFrame exportedFrames() const;
  void clearTrails();
  void startOver(std::int64_t first);
  bool skipToCheckpoint(std::int64_t after, std::int64_t last);
  void saveCheckpoint();
  void invalidateOnFailure(const std::function<void()>& work);
  std::vector<LayerPlan> takeTicks(std::int64_t last, const IsFrame& isFrame);
  void stepTo(std::int64_t last, const IsFrame& isFrame);
  void drawTo(std::int64_t last, std::int64_t ticksShown, const IsFrame& isFrame,
              DrawTarget target = DrawTarget::canvas);

  Backend* backend_;
  Scene scene_;
  std::unique_ptr<const Scene> beforeMoves_;  ///< Null if the scene has no moves.
  double movedUpTo_ = 0;                      ///< In seconds.
  View view_;
  std::vector<RunningLayer> layers_;
  RunningFields fields_;
  DistanceFields distances_;
  PlatePlanner plates_;
  std::unique_ptr<Columns> spawnEvents_;
  std::unique_ptr<Columns> volume_;
  std::shared_ptr<Checkpoints> checkpoints_;
  std::optional<InputHash> inputHash_;  ///< Empty if checkpoints do not apply, as after an edit.
  std::optional<FrameRate> frameRate_;
  Fidelity fidelity_ = Fidelity::exact;
  std::optional<Pointer> pointer_;
  std::optional<glm::dvec2> pointerWas_;
  std::shared_ptr<const PointerRecording> recording_;
  Playhead playhead_;
};

}  // namespace spindrift
