#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "base/numbers.hpp"
#include "scene/count.hpp"
#include "scene/fields.hpp"
#include "scene/formulas.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

/// Stamps cost an atomic for each pixel, and quads a fixed set-up for each sprite, so stamps suit
/// many small sprites. Quads also keep more than 8 bits of a lone glow's faint edge.
constexpr double largestStamp = 24;
constexpr std::int64_t fewestStamps = 50'000;

/// This length in stage pixels bounds a stretched sprite's cost, and breaks a ribbon that jumps.
constexpr double longestStroke = 400;

/// A frame that stands for several ticks draws once, as brightly as all of them would have.
double catchUpGain(const Scene& scene, const FrameTiming& timing) {
  const double kept = keptPerTick(scene, timing.moment);
  return (1 - std::pow(kept, real(timing.ticks))) / (1 - kept);
}

struct RampLimits {
  double factor;
  double least;
  double most;
  double level;  ///< The size of one 8-bit level for colours, and 0 for continuous values.
};

void planRamp(LayerPlan& plan, kernel::RampId id, const Gradient& gradient, Moment moment,
              RampLimits limits) {
  kernel::RampKey& ramp = plan.ramps[id];
  kernel::Gradient& values = plan.drawing.gradients[id];
  ramp.over = gradient.over;
  ramp.stops = static_cast<int>(gradient.stops.size());
  ramp.varies = std::ranges::any_of(gradient.stops,
                                    [](const GradientStop& stop) { return stop.value.varies(); });
  values.least = narrow(limits.least);
  values.most = narrow(limits.most);

  const bool measured = hasSpan(gradient.over);
  const double origin = measured ? gradient.from : 0;
  const double length = measured ? gradient.to - gradient.from : 1;
  double before = 0;
  for (int i = 0; i < ramp.stops; ++i) {
    const GradientStop& stop = gradient.stops[i];
    Value low = valueAt(stop.value.min, moment) * limits.factor;
    Value span = valueAt(stop.value.max, moment) * limits.factor - low;
    // Half a level more at each end makes the end levels as likely as the rest.
    const Value slack = glm::sign(span) * (limits.level * 0.499);
    low = ramp.varies != 0 ? low - slack : glm::clamp(low, limits.least, limits.most);
    span += slack * 2.0;
    const double width =
        std::copysign(std::max(std::abs((stop.at - before) * length), 1e-6), length);
    values.stops[i] = {narrow(low), narrow(span), narrow(origin + before * length),
                       narrow(1 / width)};
    before = stop.at;
  }
}

bool isOutline(kernel::SpriteShape shape) {
  return shape == kernel::shapeRing || shape == kernel::shapeCrosshair;
}

double widthOf(const Layer& layer) {
  return std::max(peakOf(layer.size), 0.0) * peakOf(layer.scale);
}

/// Smoke is always drawn as points. A sprite becomes a round puff of them, and so does a point that
/// stands for a stage pixel of several pixels.
void planSmoke(LayerPlan& plan, const Layer& layer, double scale, bool smooth) {
  kernel::DrawingKey& key = plan.key.drawing;
  key.method = kernel::drawPoints;
  key.shape = kernel::shapePoint;
  key.puffs = layer.shape != kernel::shapePoint;
  key.streaks = key.puffs == 0 && layer.samples > 1 && !setsPositions(layer);
  key.smooths = smooth;
  key.spreads = key.puffs != 0 || scale > 1.2;
  plan.drawing.lighting.pointRadius = scale > 1.2 ? narrow(scale * std::numbers::inv_sqrtpi) : 0;
  plan.largestSprite = 1;
}

void planShape(LayerPlan& plan, const Layer& layer, double scale, bool smooth) {
  kernel::DrawingKey& key = plan.key.drawing;
  const kernel::Lens& lens = plan.drawing.raster.lens;
  const bool foreshortened = key.perspective != 0 && lens.inverseDistance > 0;
  key.shape = layer.shape == kernel::shapeImage && !plan.texture ? kernel::shapeGlow : layer.shape;
  const bool rotatable = key.shape == kernel::shapeSquare || key.shape == kernel::shapeCrosshair ||
                         key.shape == kernel::shapeImage;
  const bool elongated =
      isRibbon(layer) ||
      (layer.stretch != Track() && key.shape != kernel::shapePoint && !isOutline(layer.shape));
  key.align = !rotatable ? kernel::alignNone : elongated ? kernel::alignVelocity : layer.align;
  // The code for stretched sprites is also what antialiases a square.
  key.stretches = elongated || (key.shape == kernel::shapeSquare &&
                                (key.align != kernel::alignNone || smooth ||
                                 (foreshortened && layer.blend != kernel::blendReplace)));
  key.rotates = rotatable && (layer.rotation != Layer().rotation || key.align != kernel::alignNone);

  const double width = widthOf(layer) * scale * (foreshortened ? kernel::mostMagnification : 1);
  const double blur = key.defocuses != 0 ? 2 * lens.mostBlur + 2 : 0;
  const bool scatters = layer.blend == kernel::blendAdd || layer.blend == kernel::blendReplace;
  const bool onePixel = key.shape == kernel::shapeSquare && key.rotates == 0 &&
                        layer.blend == kernel::blendReplace && width > 0 && width < 1.5;
  plan.largestSprite = key.shape == kernel::shapePoint && blur == 0
                           ? 1
                           : (width + blur) * 1.42 + plan.drawing.raster.thickness + 5;
  if (key.stretches != 0) {
    plan.widestStroke = plan.largestSprite;
    plan.largestSprite +=
        elongated ? longestStroke * scale * (rotatable || blur > 0 ? 1.42 : 1) + 4 : 4;
    key.method = kernel::drawQuads;
  } else if (scatters && (key.shape == kernel::shapePoint || onePixel)) {
    key.method = kernel::drawPoints;
    key.streaks = !onePixel && layer.samples > 1 && !setsPositions(layer);
    key.smooths = smooth;
    key.shape = kernel::shapePoint;
    plan.largestSprite = blur > 0 ? 1 : plan.largestSprite;
  } else {
    const bool stamps = scatters && key.shape != kernel::shapeImage &&
                        layer.count >= fewestStamps && key.defocuses == 0 &&
                        width + plan.drawing.raster.thickness <= largestStamp;
    key.method = stamps ? kernel::drawStamps : kernel::drawQuads;
  }
}

/// A supersampled streak needs more samples at a larger scale, or it would have gaps.
int samplesOf(const kernel::DrawingKey& key, const Layer& layer, const View& view, double scale) {
  const int along = key.streaks != 0 ? static_cast<int>(layer.samples) : 1;
  const int each = view.supersample;
  const double lengthwise = key.streaks != 0 ? along * std::ceil(scale) : 1;
  return key.smooths != 0 ? static_cast<int>(std::min<double>(
                                each * std::max<double>(each, lengthwise), kernel::maxSamples))
                          : along;
}

/// A disc of samples should have one for each of its pixels. A crowded layer gets fewer, because
/// its particles fill in for each other.
int spreadSamplesOf(const Scene& scene, const Layer& layer, const Projection& projection) {
  constexpr double samplesPerStagePixel = 0.5;
  const double width = layer.shape == kernel::shapePoint ? 1 : widthOf(layer);
  const double wanted =
      hasAperture(scene.camera) ? kernel::maxSamples : std::pow(width * projection.scale, 2);
  const double fit = projection.fitScale * projection.fitScale;
  const double afforded = fit * std::max(samplesPerStagePixel * scene.size.x * scene.size.y /
                                             real(std::max<std::int64_t>(layer.count, 1)),
                                         real(layer.samples));
  return static_cast<int>(
      std::min({std::round(wanted), std::round(afforded), real(kernel::maxSamples)}));
}

void planSprites(LayerPlan& plan, const Scene& scene, const Layer& layer, Moment moment,
                 double scale) {
  kernel::Raster& raster = plan.drawing.raster;
  const double tickRate = real(scene.tickRate);
  raster.dt = narrow(1 / tickRate);
  raster.stretch = narrow(std::max(numberAt(layer.stretch, moment), 0.0));
  raster.taper = narrow(numberAt(layer.taper, moment));
  raster.softness = narrow(numberAt(layer.softness, moment));
  raster.longestStroke = narrow(longestStroke * scale);
  raster.textureSide = plan.texture ? plan.texture->side : 1;
  raster.cells = plan.texture ? cellCountOf(layer.flipbook) : 1;
  raster.cellTexels = (4 * raster.textureSide * raster.textureSide - 1) / 3;
  raster.cellsPerTick = narrow(layer.flipbook.rate / tickRate);
  plan.key.drawing.flips = plan.key.drawing.shape == kernel::shapeImage && raster.cells > 1;
  plan.key.drawing.flip = plan.key.drawing.flips != 0 ? layer.flipbook.play : 0;
}

}  // namespace

void planColor(LayerPlan& plan, const Layer& layer, Moment moment) {
  plan.key.drawing.colorFromImage = hasSites(layer.emitter) && !emitsVideo(layer.emitter);
  planRamp(plan, kernel::rampColor, layer.color, moment, {1, 0, 1, 1 / 255.0});
}

bool interpolates(const Layer& layer) {
  return layer.motion.interpolate && !layer.motion.oncePerFrame && !setsPositions(layer);
}

bool holdsSolid(const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  const bool bornTogether =
      emitter.emission == Emission::once &&
      (layer.rebirth == Rebirth::never || (layer.rebirth == Rebirth::cycle && layer.death.age));
  const bool holds = layer.release.order != kernel::releaseNone || assembles(layer);
  return layer.release.solid && holds && emitsPicture(emitter) && !emitsVideo(emitter) &&
         !isRibbon(layer) && !is3d(layer) && (isChild(layer) ? assembles(layer) : bornTogether);
}

void planDrawing(LayerPlan& plan, const Scene& scene, const Layer& layer, const View& view,
                 const FrameTiming& timing, double population) {
  const Moment moment = timing.moment;
  const Projection projection(scene, view, moment);
  kernel::DrawingKey& key = plan.key.drawing;
  kernel::Raster& raster = plan.drawing.raster;
  raster.thickness =
      isOutline(layer.shape) ? narrow(numberAt(layer.thickness, moment) * projection.scale) : 0;
  const Projection whole(scene, {frameOf(view).size, view.fit}, moment);
  planLens(plan, scene, layer, whole, moment);
  key.defocuses = hasAperture(scene.camera) && layer.blend != kernel::blendReplace;
  (isSmoke(layer) ? planSmoke : planShape)(
      plan, layer, projection.scale, view.supersample > 1 && layer.blend != kernel::blendReplace);
  // The lens widens a sprite, but it moves a point's samples.
  if (key.method == kernel::drawPoints) {
    key.spreads |= hasAperture(scene.camera) ? 1 : 0;
    key.defocuses = 0;
  }
  key.veiled = isVeiled(scene, layer);
  key.blend = layer.blend;
  key.hidesHeld = holdsSolid(layer);
  key.onlySpray = showsSurface(layer);
  raster.endShown = plan.count;
  key.inLight = scene.space == Space::light;

  planColor(plan, layer, moment);
  planRamp(plan, kernel::rampOpacity, layer.opacity, moment, {1, 0, 1, 0});
  planRamp(plan, kernel::rampSize, layer.size, moment, {1, 0, 4096, 0});
  planRamp(plan, kernel::rampRotation, layer.rotation, moment, {1 / 360.0, -1000, 1000, 0});
  raster.scale = intervalOf(layer.scale, moment);
  raster.right = narrow(projection.right);
  raster.down = narrow(projection.down);
  raster.origin = narrow(whole.origin);
  raster.corner = 0 - frameOf(view).corner;
  raster.canvas = glm::vec2(view.size.width, view.size.height);
  raster.pixelsPerUnit = narrow(projection.scale);
  raster.between = interpolates(layer) ? narrow(timing.between) : 0;
  raster.streakTicks =
      scene.trails.fade == Track() || !layer.trails ? 1 : static_cast<float>(timing.ticks);
  raster.samples = samplesOf(key, layer, view, projection.scale);
  if (key.spreads != 0) {
    raster.samples = std::max(raster.samples, spreadSamplesOf(scene, layer, projection));
  }
  raster.inverseSamples = 1 / static_cast<float>(raster.samples);
  planSprites(plan, scene, layer, moment, projection.scale);
  key.flash = scene.trails.arithmetic == Arithmetic::flash;

  double gain = kernel::canvasWhite;
  if (layer.blend == kernel::blendAdd) {
    gain *= numberAt(layer.brightness, moment) * std::exp2(numberAt(scene.look.exposure, moment)) *
            (layer.trails ? catchUpGain(scene, timing) : 1) * real(referenceCountOf(layer)) /
            population;
    // A point carries the light of one stage pixel, however many pixels of output that covers.
    gain *=
        key.method == kernel::drawPoints ? projection.scale * projection.scale / raster.samples : 1;
    gain /= key.method == kernel::drawQuads ? 1 : 255;
  }
  raster.gain = narrow(gain);
}

}  // namespace spindrift
