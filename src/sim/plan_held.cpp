#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "image/decode.hpp"
#include "sim/layer_assets.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

struct Placement {
  glm::dvec2 corner;
  glm::dmat2 sides;  ///< The vectors along the image's top and left edges, on the canvas.
  glm::dvec2 texels;
  glm::dvec4 horizon{};
};

/// A static, axis-aligned image maps one texel to each pixel, so it is filtered only once. Under an
/// animated camera, the texture has enough resolution for the largest zoom.
Placement placementOf(const Scene& scene, const View& view, Moment moment,
                      const kernel::Emitter& emitter) {
  const Projection projection(scene, view, moment);
  const glm::dvec2 axis = emitter.axis;
  const glm::dvec2 extent = emitter.size;
  const glm::dmat2 sides = glm::dmat2(projection.right, projection.down) *
                           glm::dmat2(axis * extent.x, glm::dvec2(-axis.y, axis.x) * extent.y);
  const glm::dvec2 center = projection.withoutPerspective().toPicture(glm::dvec2(emitter.at));
  const Camera& camera = scene.camera;
  const bool still = !moves(camera) && !foreshortens(projection.horizon());
  const glm::dvec2 wanted =
      glm::max(glm::round(still ? glm::dvec2(glm::length(sides[0]), glm::length(sides[1]))
                                : extent * projection.fitScale * peakOf(camera.zoom)),
               1.0);
  const double shrink = std::min(std::sqrt(maxHeldPixels / (wanted.x * wanted.y)),
                                 maxImageSide / std::max(wanted.x, wanted.y));
  if (still && shrink >= 1 && sides[0].y == 0 && sides[1].x == 0 && sides[0].x > 0) {
    return {glm::floor(center - wanted / 2.0 + 0.25), {wanted.x, 0, 0, wanted.y}, wanted};
  }
  return {center - (sides[0] + sides[1]) / 2.0, sides,
          glm::max(glm::floor(wanted * std::min(shrink, 1.0)), 1.0), projection.horizon()};
}

Value firstOf(const Gradient& gradient, Moment moment) {
  const Range& first = gradient.stops.front().value;
  return glm::clamp((valueAt(first.min, moment) + valueAt(first.max, moment)) / 2.0, 0.0, 1.0);
}

bool holdsAny(const Layer& layer, const EmitterSnapshot& snapshot) {
  const auto sinceLanding = static_cast<double>(snapshot.elapsed - snapshot.assembly.lastLanding);
  return sinceLanding >= -snapshot.assembly.landingSpan &&
         (layer.release.order == kernel::releaseNone ||
          sinceLanding <= snapshot.emitter.releaseStart + snapshot.emitter.releaseSpan + 1);
}

}  // namespace

std::optional<HeldPlan> planHeld(const Scene& scene, const Layer& layer, const View& view,
                                 Moment moment, const EmitterSnapshot& snapshot,
                                 const LayerAssets& assets) {
  const kernel::Emitter& emitter = snapshot.emitter;
  const Placement placement = placementOf(scene, view, moment, emitter);
  const glm::dmat2& sides = placement.sides;
  // Bilinear filtering reaches one texel beyond the image's edges.
  const glm::dvec2 reach = (glm::abs(sides[0]) * (1 + 2 / placement.texels.x) +
                            glm::abs(sides[1]) * (1 + 2 / placement.texels.y)) /
                               2.0 +
                           1.0;
  const glm::dvec2 center = placement.corner + (sides[0] + sides[1]) / 2.0;
  const glm::dvec2 canvas(view.size.width, view.size.height);
  const bool anywhere = foreshortens(placement.horizon);
  const glm::ivec2 least =
      anywhere ? glm::dvec2() : glm::clamp(center - reach, glm::dvec2(), canvas);
  const glm::ivec2 most =
      anywhere ? canvas : glm::clamp(center + reach + 1.0, glm::dvec2(), canvas);
  if (!holdsAny(layer, snapshot) || least.x >= most.x || least.y >= most.y ||
      std::abs(glm::determinant(sides)) < 1e-3) {
    return std::nullopt;
  }
  const glm::dmat2 toTexels =
      glm::inverse(glm::dmat2(sides[0] / placement.texels.x, sides[1] / placement.texels.y));
  const glm::dvec2 texelSize = glm::dvec2(emitter.size) / placement.texels;
  const glm::ivec2 texels = placement.texels;
  Value tint = firstOf(layer.color, moment);
  tint.a *= firstOf(layer.opacity, moment).x;
  return HeldPlan{{.emitter = emitter,
                   .assembly = snapshot.assembly,
                   .tint = narrow(tint),
                   .horizon = narrow(placement.horizon),
                   .texelRight = narrow(toTexels[0]),
                   .texelDown = narrow(toTexels[1]),
                   .texelOrigin = narrow(toTexels * (0.5 - placement.corner) + 0.5),
                   .texelSize = narrow(texelSize),
                   .firstTexel = narrow((glm::dvec2(emitter.size) + texelSize) / -2.0),
                   .width = texels.x + 2,
                   .height = texels.y + 2,
                   .left = least.x,
                   .top = least.y,
                   .right = most.x,
                   .bottom = most.y,
                   .elapsed = static_cast<int>(std::min<std::int64_t>(snapshot.elapsed, 1 << 20)),
                   .order = layer.release.order,
                   .landing = layer.assemble.order},
                  assets.heldAt({texels.x, texels.y})};
}

}  // namespace spindrift
