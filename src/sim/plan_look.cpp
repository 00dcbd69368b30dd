// Plans the passes over the whole picture: trails, liquid surfaces, glow and tone mapping.

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <numbers>

#include "base/numbers.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

constexpr double widestBlur = 96;
constexpr double glowCellOnStage = 5;

}  // namespace

double keptPerTick(const Scene& scene, Moment moment) {
  const double ticks = numberAt(scene.trails.fade, moment) * real(scene.tickRate);
  return ticks > 1 ? std::pow(kernel::canvasWhite, -1 / ticks) : 0;
}

kernel::Fading planFading(const Scene& scene, const View& view, const FrameTiming& timing) {
  const double ticks = real(timing.ticks);
  // Repeated blurs add their variances, so n of them are as wide as one of √n times the width.
  const double blur = numberAt(scene.trails.blur, timing.moment) * std::sqrt(ticks);
  const double width =
      std::clamp(blur * Projection(scene, view, timing.moment).fitScale, 1.0, widestBlur);
  const double tick = std::round(timing.moment.seconds * real(scene.tickRate));
  const double side = (width - 1) / 2;
  const double fadeTicks = numberAt(scene.trails.fade, timing.moment) * real(scene.tickRate);
  return {.endWeight = narrow(side - std::floor(side)),
          .inverseWidth = narrow(1 / width),
          .keep = narrow(std::pow(keptPerTick(scene, timing.moment), ticks)),
          .dither = narrow(std::fmod(std::abs(tick) * std::numbers::phi, 0.999)),
          .alphaStep = narrow(std::max(1.0, std::round(255 / std::max(fadeTicks, 1.0))) * ticks),
          .radius = static_cast<int>(side),
          .flash = scene.trails.arithmetic == Arithmetic::flash};
}

kernel::Finish planFinish(const Scene& scene, const View& view, Moment moment) {
  const Value background = view.transparent ? Value() : valueAt(scene.background, moment);
  const auto [width, height] = frameOf(view).size;
  const double widestCell = 32 * std::min(divideUp(std::max(width, height), maxOutputSide), 4);
  const double cell = std::clamp(
      std::round(glowCellOnStage * Projection(scene, view, moment).fitScale), 1.0, widestCell);
  return {.background = narrow(Value(glm::dvec3(background) * background.a, background.a)),
          .glow = narrow(numberAt(scene.look.glow, moment)),
          .glowSpread = narrow(numberAt(scene.look.glowSpread, moment)),
          .inverseGlowCell = narrow(1 / cell),
          .levels = view.depth == 8 ? 255.0F : 65535.0F,
          .dither = scene.look.dither,
          .glowCell = static_cast<int>(cell),
          .inLight = scene.space == Space::light};
}

kernel::Shading planShading(const Scene& scene, const LiquidSurface& surface,
                            const kernel::Lattice& mesh, const View& view, Moment moment) {
  const Projection whole(scene, {frameOf(view).size, view.fit}, moment);
  const auto cellAt = [&](glm::dvec2 pixel) {
    return (whole.withoutPerspective().toStage(pixel + 0.5) - glm::dvec2(mesh.origin)) /
           glm::dvec2(mesh.spacing);
  };
  const double refraction = std::max(numberAt(surface.refraction, moment), 0.0);
  return {.lattice = mesh,
          .color = narrow(glm::clamp(valueAt(surface.color, moment), 0.0, 1.0)),
          .background = planFinish(scene, view, moment).background,
          .horizon = narrow(whole.horizon()),
          .cellRight = narrow(cellAt({1, 0}) - cellAt({0, 0})),
          .cellDown = narrow(cellAt({0, 1}) - cellAt({0, 0})),
          .cellOrigin = narrow(cellAt({0, 0})),
          .bendRight = narrow(whole.right * refraction),
          .bendDown = narrow(whole.down * refraction),
          .corner = 0 - frameOf(view).corner,
          .cellSize = narrow(mesh.spacing.x * whole.scale),
          .shine = narrow(numberAt(surface.shine, moment)),
          .width = view.size.width,
          .height = view.size.height};
}

}  // namespace spindrift
