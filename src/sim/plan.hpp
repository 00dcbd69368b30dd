#pragma once

#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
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
class DistanceFields;
class LayerAssets;

/// The structure of a force, which is compiled into the layer's shader.
struct ForceKey {
  int kind = 0;
  bool varies = false;   ///< Its strength differs among particles.
  bool reaches = false;  ///< It fades with distance.
  bool gated = false;    ///< It depends on the pointer's button.
};

/// The unreleased part of an image or text emitter. It is drawn under the released particles.
struct HeldPlan {
  kernel::Hold hold{};
  std::shared_ptr<const Texels> texels;
};

struct FormulaKey {
  std::shared_ptr<const formula::Program> program;
  kernel::Sets sets = kernel::setsVelocity;
  int ramp = -1;  ///< The gradient that follows this formula, or -1 for a force.
};

struct FormulaPlan : FormulaKey {
  kernel::FormulaFrame frame{};
  std::vector<float> numbers{};
};

struct LayerPlan {
  std::uint32_t count = 0;
  int columns = kernel::columnsIn2d;  ///< Words per particle.
  kernel::ShaderKey key{};
  std::array<kernel::RampKey, kernel::rampCount> ramps{};
  std::vector<ForceKey> forces;
  /// Force formulas come before gradient formulas. A plan with formulas has only one tick.
  std::vector<FormulaPlan> formulas{};
  std::vector<kernel::Tick> ticks;  ///< From 1 to kernel::maxTicksPerPass ticks, in order.
  bool previews = false;            ///< The tick is only interpolated, and no state is stored.
  kernel::Drawing drawing{};
  double largestSprite = 0;  ///< An upper bound on the width of a sprite's bounds, in pixels.
  double widestStroke = 0;   ///< The same for the thickness of a stretched sprite or a ribbon.
  std::shared_ptr<const Sites> sites;
  std::shared_ptr<const SpriteTexture> texture;
  std::shared_ptr<const Texels> distances{};
  std::optional<HeldPlan> held{};
  /// One coupling for each of the layer's field bindings. A plan with couplings has only one tick.
  std::vector<kernel::Coupling> couplings{};
  const Columns* cells = nullptr;  ///< Those of the fields, or for a 3D layer the volume of smoke.
  /// Spawn events from parent layers, or null without sub-emitters. A plan with them has one tick.
  const Columns* events = nullptr;
};

/// Deposits every `blockStep`th block of a layer's first `count` slots into a field's sums.
struct DepositPlan {
  kernel::Coupling coupling;
  std::uint32_t count;
  std::uint32_t blockStep;
};

struct SweepPlan {
  kernel::StencilPass pass;
  kernel::Sweep sweep;
};

struct FieldPlan {
  kernel::Coupling field{};
  kernel::FieldObstacles obstacles{};
  int obstacleCount = 0;
  int pictureCount = 0;
  std::shared_ptr<const Texels> distances{};
  std::vector<SweepPlan> sweeps{};
};

/// A backdrop or an overlay, as it lies on a plate.
struct PastePlan {
  kernel::Paste paste{};
  std::shared_ptr<const Texels> texels;
};

/// The sweeps smooth a liquid's density for the shading.
struct SurfacePlan {
  FieldPlan field;
  kernel::Shading shading{};
};

/// What a frame shows besides its particles, from the back. The particles lie between the surfaces
/// and `front`.
struct PlatesPlan {
  std::vector<PastePlan> back{};
  std::vector<SurfacePlan> surfaces{};
  Columns* cells = nullptr;
  std::vector<PastePlan> front{};
};

/// A held image is always alpha-blended, whatever the layer's blend mode is.
inline kernel::DrawingKey heldKeyOf(const LayerPlan& plan) {
  return {.blend = kernel::blendAlpha,
          .inLight = plan.key.drawing.inLight,
          .flash = plan.key.drawing.flash};
}

/// Whether the layer moves in frames that fall between ticks.
bool interpolates(const Layer& layer);
/// Whether the layer draws its unreleased particles as a solid image.
bool holdsSolid(const Layer& layer);

struct Pointer {
  glm::dvec2 at{};
  bool pressed = false;
  bool operator==(const Pointer&) const = default;
};

/// The inputs that a scene's values can depend on.
struct Instant {
  Moment moment;
  Pointer pointer;
};

Pointer scriptedPointer(const Scene& scene, Moment moment);

/// Resolves a place that belongs to no layer, for which the emitter is the stage's centre.
glm::dvec3 locate(const Place& place, const Scene& scene, const Instant& instant);
/// Resolves a place to stage coordinates. `layer` supplies the emitter, which may be the anchor.
glm::dvec3 locate(const Place& place, const Scene& scene, const Layer& layer,
                  const Instant& instant);

/// The quaternion that tilts the top away, and then turns the front to the right.
glm::vec4 orientationOf(const Track& tilt, const Track& turn, Moment moment);

bool actsUnder(const Force& force, const Pointer& pointer);
/// Returns 0 if the force has no falloff.
float inverseReachSquaredOf(const Force& force, Moment moment);

kernel::Obstacle planObstacle(const Scene& scene, const Layer& layer, const Obstacle& obstacle,
                              const Instant& instant);

/// Whether the force is unmuted and needs neither a field nor a formula.
bool isPlain(const Force& force);
/// A plan with only the layer's structure. It has no ticks and no drawing parameters.
LayerPlan planStructure(const Layer& layer);
/// Like planStructure(), plus the parts of the structure that depend on the schedule.
LayerPlan planScheduled(const Layer& layer, const Schedule& schedule);
/// Fills in the structure that depends on the rest of the scene: what the layer must report to its
/// children, and the overlays that it hits.
void planRelations(LayerPlan& plan, const Scene& scene, const Layer& layer, Moment moment);
/// The event's bit in the flags word of an event row.
std::uint32_t bitOf(kernel::SpawnEvent spawnEvent);
/// The bits of the events on which the layer spawns children.
std::uint32_t spawnEventMaskOf(const Scene& scene, const Layer& layer);
/// The size of the buffer in which parent layers leave each tick's events for their children.
std::uint32_t spawnEventBlocksOf(const Scene& scene);
/// Points one tick's plans, one for each of the scene's layers, at their parts of that buffer.
void connectSpawnEvents(const Scene& scene, const Columns& events, std::span<LayerPlan> plans);
/// Fills in the colour gradient, but not the opacity.
void planColor(LayerPlan& plan, const Layer& layer, Moment moment);

/// Fills in the values of the plan's formulas, for the tick that ends at this instant.
void planFormulas(LayerPlan& plan, const Scene& scene, const Layer& layer, const Instant& instant);

struct TickContext {
  Instant now;
  Instant before;
  kernel::Births births;
  std::int64_t tick = 0;  ///< Counted within the loop, if there is one.
  std::int64_t burst = 0;
  const Sites* sites = nullptr;
  std::int64_t ring = 0;        ///< The number of slots that take turns.
  std::int64_t sinceStart = 0;  ///< Ticks since the start of emission.
  bool emitterMoved = false;    ///< True if the emitter may have moved since the last tick.
  const DistanceFields* distances = nullptr;
};

kernel::Tick planTick(const Scene& scene, const Layer& layer, const TickContext& context);

struct FrameTiming {
  Moment moment;
  std::int64_t ticks = 1;  ///< The number of ticks that the frame stands for.
  double between = 0;
};

/// `population` is the number of particles that share the layer's brightness.
void planDrawing(LayerPlan& plan, const Scene& scene, const Layer& layer, const View& view,
                 const FrameTiming& timing, double population);

/// Fills in what the perspective camera needs of the plan. planDrawing() calls it.
void planLens(LayerPlan& plan, const Scene& scene, const Layer& layer, const Projection& whole,
              Moment moment);
/// Completes a plan that planDrawing() has filled in, if the layer is smoke or is hidden by it.
void planLighting(LayerPlan& plan, const Scene& scene, const Layer& layer, const View& view,
                  const Instant& instant, double population);
/// Whether smoke flows so steadily through the plan's ticks that its light can be found from the
/// state before them. It is then stepped as it is drawn, which saves a pass over its particles.
bool isLitBeforeStepping(const Layer& layer, const LayerPlan& plan);
/// Whether a layer of smoke comes before this one, which is 3D and is no smoke itself.
bool isVeiled(const Scene& scene, const Layer& layer);

/// The emitter at a layer's last births, and the ticks that have passed since then.
struct EmitterSnapshot {
  kernel::Emitter emitter{};
  std::int64_t elapsed = 0;
  kernel::Assembly assembly{};
};

/// Returns nothing if no part of the image is held, or if the image is outside the view.
std::optional<HeldPlan> planHeld(const Scene& scene, const Layer& layer, const View& view,
                                 Moment moment, const EmitterSnapshot& snapshot,
                                 const LayerAssets& assets);

/// The trail's decay factor per tick. White falls below one canvas step in `fade` seconds.
double keptPerTick(const Scene& scene, Moment moment);
/// In the result, a `keep` of 0 means that the trails are cleared.
kernel::Fading planFading(const Scene& scene, const View& view, const FrameTiming& timing);

/// These two give nothing if the scene does not use them.
std::optional<kernel::Warp> planFeedback(const Scene& scene, const View& view,
                                         const FrameTiming& timing);
std::optional<kernel::Warp> planMirrors(const Scene& scene, const View& view);

kernel::Finish planFinish(const Scene& scene, const View& view, Moment moment);
kernel::Shading planShading(const Scene& scene, const LiquidSurface& surface,
                            const kernel::Lattice& mesh, const View& view, Moment moment);

/// Converts to float, and flushes tiny values because processors disagree on denormals.
inline float narrow(double x) { return std::abs(x) < 1e-12 ? 0 : static_cast<float>(x); }
inline glm::vec2 narrow(glm::dvec2 v) { return {narrow(v.x), narrow(v.y)}; }
inline glm::vec4 narrow(const glm::dvec3& v) { return {narrow(v.x), narrow(v.y), narrow(v.z), 0}; }
inline glm::vec4 narrow(const glm::dvec4& v) {
  return {narrow(v.x), narrow(v.y), narrow(v.z), narrow(v.w)};
}

kernel::Interval intervalOf(const Range& range, Moment moment, double factor = 1);

}  // namespace spindrift
