#pragma once

#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "formula/program.hpp"
#include "kernel/blocks.hpp"
#include "sim/schedule.hpp"
#include "sim/sites.hpp"
#include "sim/view.hpp"

// A plan is a scene at one moment, reduced to the plain numbers that the shared math reads.
// Everything that needs division or trigonometry is done here, once, for both backends.
namespace spindrift {

class Columns;

/// A force's structure, as kernel::ShaderKey is a layer's.
struct ForceKey {
  int kind = 0;
  bool varies = false;   ///< Its strength differs among particles.
  bool reaches = false;  ///< It fades with distance.
  bool gated = false;    ///< It depends on the pointer's button.
};

/// What is still held of an image or text, to be drawn under the particles that have left it.
struct HeldPlan {
  kernel::Hold hold{};
  std::shared_ptr<const Texels> texels;
};

/// A formula's structure.
struct FormulaKey {
  std::shared_ptr<const formula::Program> program;
  kernel::Sets sets = kernel::setsVelocity;
  int ramp = -1;  ///< Of the gradient that follows it, if it is no force.
};

struct FormulaPlan : FormulaKey {
  kernel::FormulaFrame frame{};
  std::vector<float> numbers{};
};

struct LayerPlan {
  std::uint32_t count = 0;
  int columns = kernel::particleColumns;  ///< Words to a particle.
  kernel::ShaderKey key{};
  std::array<kernel::RampKey, kernel::rampCount> ramps{};
  std::vector<ForceKey> forces;
  /// Forces first. A plan that has any takes one tick.
  std::vector<FormulaPlan> formulas{};
  std::vector<kernel::Tick> ticks;  ///< To take in order; at least one, at most maxTicksPerPass.
  bool previews = false;            ///< The one tick is only looked ahead to, and state stays.
  kernel::Drawing drawing{};
  double largestSprite = 0;  ///< No sprite's bounds are wider, in pixels.
  double widestStroke = 0;   ///< Of a stretched sprite or a ribbon, in pixels.
  std::shared_ptr<const Sites> sites;
  std::shared_ptr<const SpriteTexture> texture;
  std::optional<HeldPlan> held{};
  /// One for each of the layer's field bindings. A plan that has any takes one tick.
  std::vector<kernel::Coupling> couplings{};
  const Columns* cells = nullptr;
  /// Those of all the scene's parents. A plan that has them takes one tick.
  const Columns* events = nullptr;
};

/// Adds one block in `blockStep` of a layer's first `count` slots to a field's sums.
struct DepositPlan {
  kernel::Coupling coupling;
  std::uint32_t count;
  std::uint32_t blockStep;
};

struct SweepPlan {
  kernel::StencilPass pass;
  kernel::Sweep sweep;
};

/// One field's stencil passes at one tick.
struct FieldPlan {
  kernel::Coupling field{};
  kernel::FieldObstacles obstacles{};
  int obstacleCount = 0;
  std::vector<SweepPlan> sweeps{};
};

/// A held picture is laid over what is there, whatever the layer's blend.
inline kernel::DrawingKey heldKeyOf(const LayerPlan& plan) {
  return {.blend = kernel::blendAlpha,
          .inLight = plan.key.drawing.inLight,
          .flash = plan.key.drawing.flash};
}

/// Whether it moves in frames that fall between ticks.
bool interpolates(const Layer& layer);
/// Whether the layer draws what it holds as a picture.
bool holdsSolid(const Layer& layer);

struct Pointer {
  glm::dvec2 at{};
  bool pressed = false;
  bool operator==(const Pointer&) const = default;
};

/// What a scene's values can depend on.
struct Instant {
  Moment moment;
  Pointer pointer;
};

/// The pointer as the scene's own script has it.
Pointer scriptedPointer(const Scene& scene, Moment moment);

/// Where a place is on the stage. `layer` gives the emitter that it may follow.
glm::dvec2 locate(const Place& place, const Scene& scene, const Layer& layer,
                  const Instant& instant);

/// Whether the pointer's button lets the force act.
bool actsUnder(const Force& force, const Pointer& pointer);
/// 0 if it reaches everywhere.
float inverseReachSquaredOf(const Force& force, Moment moment);

kernel::Obstacle planObstacle(const Scene& scene, const Layer& layer, const Obstacle& obstacle,
                              const Instant& instant);

/// Whether it acts, and needs neither a field nor a formula.
bool isPlain(const Force& force);
/// A layer's structure, with no ticks and nothing to draw.
LayerPlan planStructure(const Layer& layer);
/// The same, with what its schedule decides.
LayerPlan planScheduled(const Layer& layer, const Schedule& schedule);
/// Adds what the layer must tell its children.
void planSpawnEvents(LayerPlan& plan, const Scene& scene, const Layer& layer, Moment moment);
/// As a parent's row of events has it.
std::uint32_t bitOf(kernel::SpawnEvent spawnEvent);
/// The bits of the events on which it spawns children.
std::uint32_t spawnEventMaskOf(const Scene& scene, const Layer& layer);
/// Fills in the colour of its particles, before their opacity.
void planColor(LayerPlan& plan, const Layer& layer, Moment moment);

/// Fills in the values of the plan's formulas, for the tick that ends at this instant.
void planFormulas(LayerPlan& plan, const Scene& scene, const Layer& layer, const Instant& instant);

/// What planTick() needs to know of the layer's past.
struct TickContext {
  Instant now;
  Instant before;
  kernel::Births births;
  std::int64_t tick = 0;  ///< Within the loop, if there is one.
  std::int64_t burst = 0;
  const Sites* sites = nullptr;
  std::int64_t ring = 0;        ///< The slots that take turns.
  std::int64_t sinceStart = 0;  ///< Of emission, in ticks.
  bool emitterMoved = false;    ///< It may have, since the last tick.
};

kernel::Tick planTick(const Scene& scene, const Layer& layer, const TickContext& context);

/// How a frame relates to ticks.
struct FrameTiming {
  Moment moment;
  std::int64_t ticks = 1;  ///< How many the frame stands for.
  double between = 0;
};

/// Fills in how the layer is drawn. `population` is how many particles share its light.
void planDrawing(LayerPlan& plan, const Scene& scene, const Layer& layer, const View& view,
                 const FrameTiming& timing, double population);

/// What one tick leaves of a trail: white sinks below the canvas's last step in `fade` seconds.
double keptPerTick(const Scene& scene, Moment moment);
/// A `keep` of 0 leaves nothing of the last picture.
kernel::Fading planFading(const Scene& scene, const View& view, const FrameTiming& timing);

kernel::Finish planFinish(const Scene& scene, const View& view, Moment moment);

/// To single precision, clear of the denormals on which processors disagree.
inline float narrow(double x) { return std::abs(x) < 1e-12 ? 0 : static_cast<float>(x); }
inline glm::vec2 narrow(glm::dvec2 v) { return {narrow(v.x), narrow(v.y)}; }
inline glm::vec4 narrow(const glm::dvec4& v) {
  return {narrow(v.x), narrow(v.y), narrow(v.z), narrow(v.w)};
}

kernel::Interval intervalOf(const Range& range, Moment moment, double factor = 1);

}  // namespace spindrift
