#include "sim/plate_planner.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "base/numbers.hpp"
#include "image/decode.hpp"
#include "scene/artwork.hpp"
#include "scene/audio.hpp"
#include "scene/backdrop.hpp"
#include "scene/fields.hpp"

namespace spindrift {

namespace {

/// The texels of one image must fit the largest buffer of any driver that is in use.
constexpr double mostTexels = 1 << 25;
/// A bitmap is enlarged beforehand only up to this many texels, which is a little over 4K.
constexpr double mostEnlargedTexels = 9e6;

/// Where an image lies in the whole picture, and the size of its texels.
struct Layout {
  glm::dvec2 corner;
  glm::dmat2 sides;  ///< The vectors along its top and left edges.
  Size texels;
  bool aligned = false;
  glm::dvec4 horizon{};  ///< With perspective, the other members say where it would lie without.
};

double mostTexelsFor(const Asset& asset) {
  return !asset.image || asset.image->svg
             ? maxHeldPixels
             : std::clamp(real(sizeOf(asset).area()), mostEnlargedTexels, mostTexels);
}

/// A still, upright image maps one texel to each pixel, so it is filtered only once. Any other has
/// up to two texels a pixel, in steps, so that it stays sharp and is seldom drawn again.
Layout layoutOf(glm::dvec2 center, const glm::dmat2& sides, bool still, double most) {
  const glm::dvec2 pixels(glm::length(sides[0]), glm::length(sides[1]));
  const auto shrinkFor = [&](glm::dvec2 size) {
    return std::min(
        {std::sqrt(most / (size.x * size.y)), maxImageSide / std::max(size.x, size.y), 1.0});
  };
  const glm::dvec2 whole = glm::max(glm::round(pixels), 1.0);
  if (still && sides[0].y == 0 && sides[1].x == 0 && sides[0].x > 0 && shrinkFor(whole) == 1) {
    return {glm::floor(center - whole / 2.0 + 0.25),
            {whole.x, 0, 0, whole.y},
            {static_cast<int>(whole.x), static_cast<int>(whole.y)},
            true};
  }
  const auto stepped = [](double length) {
    int exponent = 0;
    const double share = std::frexp(std::max(length, 1.0), &exponent);
    return std::ldexp(share < 0.7 ? 1 : 1.4, exponent);
  };
  const glm::dvec2 wanted(stepped(pixels.x), stepped(pixels.y));
  const glm::ivec2 texels = glm::max(glm::floor(wanted * shrinkFor(wanted)), 1.0);
  return {center - (sides[0] + sides[1]) / 2.0, sides, {texels.x, texels.y}};
}

Layout backdropLayoutOf(const Backdrop& backdrop, const View& view) {
  const glm::dvec2 frame(frameOf(view).size.width, frameOf(view).size.height);
  const glm::dvec2 pixels(sizeOf(backdrop.file).width, sizeOf(backdrop.file).height);
  const glm::dvec2 ratio = frame / pixels;
  const glm::dvec2 extent = pixels * (backdrop.fit == Fit::cover ? std::max(ratio.x, ratio.y)
                                                                 : std::min(ratio.x, ratio.y));
  return layoutOf(frame / 2.0, {extent.x, 0, 0, extent.y}, true, mostTexelsFor(backdrop.file));
}

/// Returns nothing if the image would not show.
std::optional<kernel::Paste> pasteOf(const Layout& layout, Value tint, const View& view) {
  const glm::dmat2& sides = layout.sides;
  const glm::dvec2 corner = 0 - frameOf(view).corner;
  const glm::dvec2 center = layout.corner + (sides[0] + sides[1]) / 2.0 - corner;
  const glm::dvec2 reach =
      (glm::abs(sides[0]) + glm::abs(sides[1])) / 2.0 + (layout.aligned ? 0.0 : 2.0);
  const glm::dvec2 plate(view.size.width, view.size.height);
  const bool anywhere = foreshortens(layout.horizon);
  const glm::ivec2 least =
      anywhere ? glm::dvec2() : glm::clamp(center - reach, glm::dvec2(), plate);
  const glm::ivec2 most = anywhere ? plate : glm::clamp(center + reach, glm::dvec2(), plate);
  tint = glm::clamp(tint, 0.0, 1.0);
  if (least.x >= most.x || least.y >= most.y || tint.a == 0 ||
      std::abs(glm::determinant(sides)) < 1e-3) {
    return std::nullopt;
  }
  const glm::dmat2 texel(sides[0] / real(layout.texels.width),
                         sides[1] / real(layout.texels.height));
  const glm::dmat2 toTexels = glm::inverse(texel);
  return kernel::Paste{
      .tint = narrow(Value(glm::dvec3(tint) * tint.a, tint.a)),
      .horizon = narrow(layout.horizon),
      .texelRight = narrow(toTexels[0]),
      .texelDown = narrow(toTexels[1]),
      .texelOrigin = narrow(toTexels * (0.5 - layout.corner)),
      .texelSize = narrow(glm::dvec2(glm::length(texel[0]), glm::length(texel[1]))),
      .corner = corner,
      .width = layout.texels.width,
      .height = layout.texels.height,
      .left = least.x,
      .top = least.y,
      .right = most.x,
      .bottom = most.y,
      .aligned = layout.aligned};
}

/// Black over the whole picture.
std::optional<PastePlan> planShade(const View& view, double opacity) {
  static const auto texel = std::make_shared<const Texels>(1, 0xffffffff);
  const glm::dvec2 size(view.size.width, view.size.height);
  const std::optional<kernel::Paste> paste = pasteOf(
      {0 - frameOf(view).corner, {size.x, 0, 0, size.y}, {1, 1}, true}, {0, 0, 0, opacity}, view);
  return paste ? std::optional(PastePlan{*paste, texel}) : std::nullopt;
}

double fadeOf(const Overlay& overlay, double seconds) {
  const double since = seconds - overlay.start;
  const double nearest = overlay.duration > 0 ? std::min(since, overlay.duration - since) : since;
  return overlay.fade > 0 ? glm::smoothstep(0.0, overlay.fade, nearest) : 1;
}

bool standsStill(const Overlay& overlay, const Camera& camera) {
  return overlay.at.anchor != Anchor::pointer && !overlay.at.offset.animated() &&
         !overlay.size.animated() && !overlay.rotation.animated() &&
         !(overlay.obstacle && moves(camera));
}

}  // namespace

Scene withoutPlateLooks(Scene scene) {
  if (std::ranges::none_of(scene.layers, emitsVideo, &Layer::emitter)) {
    scene.backdrop = {};
  }
  scene.backdrop = {.file = scene.backdrop.file, .start = scene.backdrop.start};
  scene.cueing = {.warp = scene.cueing.warp};
  for (Layer& layer : scene.layers) {
    layer.surface = {layer.surface.show};
  }
  std::erase_if(scene.overlays, [](const Overlay& overlay) { return !overlay.obstacle; });
  for (Overlay& overlay : scene.overlays) {
    overlay.color = overlay.opacity = Track();
    overlay.fade = 0;
    overlay.behind = false;
  }
  return scene;
}

std::uint64_t PlatePlanner::mostBytesFor(const Scene& scene, const View& view) {
  constexpr int videoFrames = 6;  // Those that are decoded ahead, shown, and on a GPU.
  const Asset& backdrop = scene.backdrop.file;
  const bool hasSurface = std::ranges::any_of(scene.layers, showsSurface);
  const std::uint64_t plates = (backdrop.image || hasSurface ? 1 : 0) +
                               (scene.overlays.empty() && !scene.cueing.show ? 0 : 3) +
                               (hasSurface ? 2 : 0);
  const std::uint64_t texels = backdrop.image
                                   ? backdropLayoutOf(scene.backdrop, view).texels.area() *
                                         (backdrop.video ? videoFrames : 1)
                                   : 0;
  return (plates * view.size.area() + texels) * sizeof(Texels::value_type);
}

void PlatePlanner::shareWith(const PlatePlanner& lender) {
  rasters_ = lender.rasters_;
  video_.shareWith(lender.video_);
}

Size PlatePlanner::shapeOf(const Artwork& artwork) const {
  const auto known = std::ranges::find(*rasters_, artwork, &Raster::artwork);
  return artwork.image.image        ? artwork.image.image->size
         : known != rasters_->end() ? known->shape
                                    : drawArtwork(artwork).size;
}

std::shared_ptr<const Texels> PlatePlanner::texelsOf(const Artwork& artwork, Size shape, Size size,
                                                     Rasters& used) const {
  const auto known = std::ranges::find_if(*rasters_, [&](const Raster& raster) {
    return raster.size == size && raster.artwork == artwork;
  });
  used.push_back({artwork, shape, size,
                  known != rasters_->end() ? known->texels
                                           : std::make_shared<const Texels>(premultipliedTexelsOf(
                                                 drawArtwork(artwork, size)))});
  return used.back().texels;
}

std::optional<PastePlan> PlatePlanner::planBackdrop(const Scene& scene, const View& view,
                                                    Moment moment, FrameClock clock,
                                                    Rasters& used) {
  const Backdrop& backdrop = scene.backdrop;
  if (!backdrop.file.video) {
    video_.close();
  }
  if (!backdrop.file.image) {
    return std::nullopt;
  }
  Layout layout = backdropLayoutOf(backdrop, view);
  const Value tint(1, 1, 1, numberAt(backdrop.opacity, moment));
  if (!pasteOf(layout, tint, view)) {
    return std::nullopt;
  }
  std::shared_ptr<const Texels> texels;
  if (backdrop.file.video) {
    // While the window is resized, the last frame is stretched until one of the new size comes.
    const BackdropSource::Frame frame = video_.frameAt(scene, layout.texels, moment.seconds, clock);
    layout.aligned = layout.aligned && frame.size == layout.texels;
    layout.texels = frame.size;
    texels = frame.texels;
  } else {
    texels = texelsOf({backdrop.file}, {}, layout.texels, used);
  }
  return PastePlan{pasteOf(layout, tint, view).value(), texels};
}

std::optional<PastePlan> PlatePlanner::planOverlay(const Scene& scene, const Overlay& overlay,
                                                   const View& view, const Instant& instant,
                                                   Rasters& used) const {
  const Moment moment = instant.moment;
  const Artwork artwork = artworkOf(overlay);
  const Size shape = shapeOf(artwork);
  const glm::dvec2 extent =
      fittedInto(glm::max(glm::dvec2(valueAt(overlay.size, moment)), 0.0), shape);
  const glm::dvec2 axis = directionOf(numberAt(overlay.rotation, moment));
  const Projection whole = projectionFor(overlay, scene, {frameOf(view).size, view.fit}, moment);
  Layout layout = layoutOf(whole.withoutPerspective().toPicture(locate(overlay.at, scene, instant)),
                           glm::dmat2(whole.right, whole.down) *
                               glm::dmat2(axis * extent.x, glm::dvec2(-axis.y, axis.x) * extent.y),
                           standsStill(overlay, scene.camera) && !foreshortens(whole.horizon()),
                           mostTexelsFor(artwork.image));
  layout.horizon = whole.horizon();
  Value tint = valueAt(overlay.color, moment);
  tint.a *= numberAt(overlay.opacity, moment) * fadeOf(overlay, moment.seconds);
  const std::optional<kernel::Paste> paste =
      extent.x > 0 ? pasteOf(layout, tint, view) : std::nullopt;
  if (!paste) {
    used.push_back({artwork, shape});
    return std::nullopt;
  }
  return PastePlan{*paste, texelsOf(artwork, shape, layout.texels, used)};
}

void PlatePlanner::addOverlays(PlatesPlan& plan, const Scene& scene, const View& view,
                               const Instant& instant, Rasters& used) const {
  for (const Overlay& overlay : scene.overlays) {
    if (!showsAt(overlay, instant.moment.seconds)) {
      continue;
    }
    if (std::optional<PastePlan> image = planOverlay(scene, overlay, view, instant, used)) {
      (overlay.behind ? plan.back : plan.front).push_back(std::move(*image));
    }
  }
}

PlatesPlan PlatePlanner::plan(const Scene& scene, const View& view, const Instant& instant,
                              FrameClock clock, double elapsed) {
  PlatesPlan plan;
  Rasters used;
  if (std::optional<PastePlan> backdrop = planBackdrop(scene, view, instant.moment, clock, used)) {
    plan.back.push_back(std::move(*backdrop));
  }
  addOverlays(plan, scene, view, instant, used);
  if (const auto& [show, start, warp] = scene.cueing; show) {
    const Moment moment{start + warp->realTimeAt(elapsed), 0, signalSourcesOf(*show)};
    addOverlays(plan, *show, view, {moment, instant.pointer}, used);
    if (std::optional<PastePlan> shade =
            planShade(view, 1 - numberAt(show->show.brightness, moment))) {
      plan.front.push_back(std::move(*shade));
    }
  }
  *rasters_ = std::move(used);
  return plan;
}

bool PlatePlanner::awaitBackdrop(const Scene& scene, const View& view, double seconds,
                                 FrameClock clock, double patience) {
  return !scene.backdrop.file.video ||
         video_.await(scene, backdropLayoutOf(scene.backdrop, view).texels, seconds, clock,
                      patience);
}

}  // namespace spindrift
