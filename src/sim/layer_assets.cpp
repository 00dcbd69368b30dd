#include "sim/layer_assets.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "image/lettering.hpp"
#include "sim/plan.hpp"
#include "sim/schedule.hpp"

namespace spindrift {

namespace {

constexpr int letteringSide = 1600;
constexpr std::uint64_t siteBytes = 2 * sizeof(std::uint32_t);

std::uint64_t mostTextureBytes(const Layer& layer) {
  const std::uint64_t pixels =
      std::uint64_t{maxTextureSide} * maxTextureSide * cellCountOf(layer.flipbook);
  return sizeof(std::uint32_t) * std::min<std::uint64_t>(pixels, maxFlipbookPixels) * 4 / 3;
}

std::shared_ptr<const Sites> sitesFor(const Emitter& emitter, std::size_t most) {
  if (emitter.shape == kernel::emitText) {
    return std::make_shared<Sites>(sitesOf(drawLettering(emitter.text, letteringSide, emitter.type),
                                           Density::alpha, SitePlacement::centred, most));
  }
  if (emitter.shape == kernel::emitImage) {
    return std::make_shared<Sites>(emitter.image.image
                                       ? sitesOf(keyedOut(*emitter.image.image, emitter.keyOut),
                                                 emitter.density, SitePlacement::spread, most)
                                       : sitesOf(Image({1, 1}), emitter.density));
  }
  return nullptr;
}

}  // namespace

std::size_t reachableSitesOf(const Scene& scene, const Layer& layer) {
  if (!emitsPicture(layer.emitter)) {
    return 0;
  }
  const bool byKey = planScheduled(layer, Schedule(scene, layer)).key.birth.sitesByKey != 0;
  return byKey ? maxSitePixels
               : std::min(std::bit_ceil(static_cast<std::size_t>(layer.count)), maxSitePixels);
}

LayerAssets::SitesSource LayerAssets::sitesSourceOf(const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  if (emitter.shape == kernel::emitImage) {
    return {emitter.shape, emitter.image.image, emitter.density, {}, emitter.keyOut, {}};
  }
  return emitter.shape == kernel::emitText
             ? SitesSource(emitter.shape, nullptr, {}, emitter.text, {}, emitter.type)
             : SitesSource();
}

LayerAssets::TextureSource LayerAssets::textureSourceOf(const Layer& layer) {
  const Flipbook& book = layer.flipbook;
  return layer.shape == kernel::shapeImage && layer.texture.image
             ? TextureSource(layer.texture.image,
                             {book.columns, book.rows, book.cells, book.padding})
             : TextureSource();
}

std::uint64_t LayerAssets::mostBytesFor(const Scene& scene) {
  std::map<SitesSource, std::set<std::size_t>> sites;
  std::set<TextureSource> textures{TextureSource()};
  std::uint64_t bytes = 0;
  for (const Layer& layer : scene.layers) {
    const std::size_t reachable = reachableSitesOf(scene, layer);
    bytes += sites[sitesSourceOf(layer)].insert(reachable).second ? reachable * siteBytes : 0;
    bytes += textures.insert(textureSourceOf(layer)).second ? mostTextureBytes(layer) : 0;
  }
  return bytes;
}

void LayerAssets::share(const Layer& layer, const LayerAssets& other) {
  if (sitesSourceOf(layer) == other.sitesSource_ &&
      (sitesSource_ != other.sitesSource_ || reachableSites_ <= other.reachableSites_)) {
    sitesSource_ = other.sitesSource_;
    sites_ = other.sites_;
    reachableSites_ = other.reachableSites_;
  }
  if (other.held_ && !held_ && sitesSourceOf(layer) == other.sitesSource_) {
    heldSource_ = other.heldSource_;
    held_ = other.held_;
  }
  if (textureSourceOf(layer) == other.textureSource_) {
    textureSource_ = other.textureSource_;
    texture_ = other.texture_;
  }
}

std::shared_ptr<const Texels> LayerAssets::heldAt(Size size) const {
  if (held_ && heldSource_ == std::tie(sitesSource_, size)) {
    return held_;
  }
  const auto& [shape, image, density, text, keyColor, type] = sitesSource_;
  // An SVG is colour-keyed after it is rasterised at this size, and a bitmap before resampling.
  const Image picture =
      shape == kernel::emitText
          ? resampled(
                drawLettering(
                    text, std::clamp(std::max(size.width, size.height), letteringSide, 8192), type),
                size)
      : !image     ? Image(size)
      : image->svg ? keyedOut(resampled(*image, size), keyColor)
                   : resampled(keyedOut(*image, keyColor), size);
  heldSource_ = {sitesSource_, size};
  return held_ = std::make_shared<Texels>(borderedTexelsOf(picture));
}

void LayerAssets::update(const Layer& layer, std::size_t reachableSites) {
  if (SitesSource source = sitesSourceOf(layer);
      source != sitesSource_ || reachableSites > reachableSites_) {
    sites_ = sitesFor(layer.emitter, reachableSites);
    reachableSites_ = reachableSites;
    sitesSource_ = std::move(source);
  }
  if (const TextureSource source = textureSourceOf(layer); source != textureSource_) {
    texture_ = source.first
                   ? std::make_shared<SpriteTexture>(spriteTextureOf(*source.first, layer.flipbook))
                   : nullptr;
    textureSource_ = source;
  }
}

}  // namespace spindrift
