#pragma once

#include <array>
#include <atomic>
#include <future>
#include <span>
#include <string>

#include "image/image.hpp"
#include "sim/plan.hpp"

namespace spindrift {

/// One slot's state. An empty slot reads as all zero.
struct Particle {
  glm::vec2 position{};
  glm::vec2 velocity{};
  std::uint32_t key = 0;
  std::uint32_t clock = 0;  ///< The age in the high half and the life in the low, in ticks.

  [[nodiscard]] int life() const { return static_cast<int>(clock & 0xffff); }
  [[nodiscard]] int age() const { return static_cast<std::int16_t>(clock >> 16); }
  [[nodiscard]] bool alive() const { return life() > 0; }
};

/// A slot's words in the columns that only some layers have.
using Extras = std::array<std::uint32_t, kernel::mostColumns - kernel::particleColumns>;

/// One layer's particles, wherever the backend keeps them.
class Pool {
 public:
  virtual ~Pool() = default;

  /// Slots that remain keep their state.
  virtual void resize(std::uint32_t count) = 0;
  virtual void read(std::uint32_t first, std::span<Particle> into) const = 0;
  virtual void write(std::uint32_t first, std::span<const Particle> from) = 0;
  /// Sets the words to a particle. Columns that remain keep their state, and new ones are zero.
  virtual void setColumns(int /*columns*/) {}
  /// These leave alone what lies in columns that the pool lacks.
  virtual void readExtras(std::uint32_t /*first*/, std::span<Extras> /*into*/) const {}
  virtual void writeExtras(std::uint32_t /*first*/, std::span<const Extras> /*from*/) {}
};

struct LayerPass {
  Pool* pool;
  LayerPlan plan;
};

/// A plate gathers light, with no fade and no limit, until the picture is reset.
enum class Medium { canvas, plate };

struct PicturePlan {
  kernel::Fading fading{};
  std::vector<LayerPass> layers;
  bool feedsTrails = true;  ///< False for a frame between ticks.
  /// Where a layer stays out of the trails, the picture parts from them after `shared` layers. The
  /// rest of `layers` go into the trails alone, and then these into the picture.
  std::vector<LayerPass> pictureOnly{};
  std::size_t shared = 0;
  Medium medium = Medium::canvas;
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

/// The parts of a frame that are timed.
enum class Pass { trails, particles, composite, look };
constexpr std::array<std::string_view, 4> passNames{"trails", "particles", "composite", "look"};
using PassTimes = std::array<double, passNames.size()>;  ///< Milliseconds.

// Their names in earlier releases.
using Stage = Pass;
using StageTimes = PassTimes;
constexpr auto stageNames = passNames;

enum class BackendChoice { automatic, gpu, cpu };

/// Runs one scene's plans, and keeps its trails. It knows nothing of scenes or time.
class Backend {
 public:
  virtual ~Backend() = default;

  /// "gpu" or "cpu".
  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual std::string device() const = 0;
  [[nodiscard]] virtual std::uint64_t freeMemory() const = 0;
  /// The most that its picture buffers can take at this size.
  [[nodiscard]] virtual std::uint64_t pictureBytes(Size size) const = 0;

  /// The pool must not outlive the backend.
  virtual std::unique_ptr<Pool> makePool() = 0;
  /// Sets the picture's size and empties the trails.
  virtual void resetPicture(Size size) = 0;

  virtual void step(const LayerPass& layer) = 0;
  /// Blurs and fades the trails, then steps each layer and draws it over them.
  virtual void draw(const PicturePlan& plan) = 0;
  /// Turns what was last drawn into the finished picture.
  virtual void develop(const kernel::Finish& finish) = 0;
  /// The finished picture, premultiplied. It stays valid until the next call to the backend.
  virtual const Image& picture() = 0;

  /// Returns once all work so far is done.
  virtual void wait() = 0;
  /// The time of the work that has finished since the last call. Never waits.
  virtual PassTimes takeTimes() = 0;

  /// Takes all of a scene's layers through the same ticks, and draws nothing.
  virtual void stepAll(std::span<const LayerPass> layers);
  /// Starts reading the finished picture, which later frames leave alone. Collect it on this
  /// thread, while the backend lives.
  virtual std::future<Image> requestPicture();
  /// Builds what plans of these structures need, and returns whether that is done. A backend that
  /// can build in the background does not wait, and is asked again.
  virtual bool prepare(std::span<const LayerPlan> /*plans*/) { return true; }
  /// While `*stop` is set, long work gives up within a moment by throwing Interrupted.
  virtual void stopWhen(const std::atomic<bool>* /*stop*/) {}

  // Only scenes with fields or families call for these. A backend that lacks them refuses such a
  // scene.

  /// One column, for the planes of all fields or the events of all parents. It must not outlive the
  /// backend.
  virtual std::unique_ptr<Columns> makeCells();
  virtual void advanceFields(const FieldsPlan& plan);
  /// A backend for a second scene, on the same device.
  virtual std::unique_ptr<Backend> makeSibling();

  // Only prints call for these. Their images are floats, with white at kernel::canvasWhite.

  /// What was last drawn, before it is developed.
  virtual Image light();
  /// The glow of a picture, from the means of its cells.
  virtual Image spreadGlow(const kernel::Finish& finish, const Image& cells);
};

}  // namespace spindrift
