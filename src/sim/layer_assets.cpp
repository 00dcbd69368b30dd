#include "sim/layer_assets.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "scene/artwork.hpp"
#include "sim/model_sites.hpp"
#include "sim/plan.hpp"
#include "sim/schedule.hpp"

namespace spindrift {

namespace {

constexpr std::uint64_t siteBytes = 3 * sizeof(std::uint32_t);

std::uint64_t mostTextureBytes(const Layer& layer) {
  const std::uint64_t pixels =
      std::uint64_t{maxTextureSide} * maxTextureSide * cellCountOf(layer.flipbook);
  return sizeof(std::uint32_t) * std::min<std::uint64_t>(pixels, maxFlipbookPixels) * 4 / 3;
}

std::shared_ptr<const Sites> sitesFor(const Emitter& emitter, std::size_t most) {
  if (emitter.shape == kernel::emitModel) {
    Sites sites = sitesOf(emitter.model.model.get(), emitter.up, most);
    recolor(sites.colors, emitter.colors);
    return std::make_shared<Sites>(std::move(sites));
  }
  if (!emitsPicture(emitter)) {
    return nullptr;
  }
  const bool isImage = emitter.shape == kernel::emitImage && emitter.image.image;
  Sites sites = sitesOf(drawArtwork(artworkOf(emitter)), isImage ? emitter.density : Density::alpha,
                        isImage ? SitePlacement::spread : SitePlacement::centred, most);
  recolor(sites.colors, isImage ? emitter.colors : ImageColors::own);
  return std::make_shared<Sites>(std::move(sites));
}

}  // namespace

std::size_t reachableSitesOf(const Scene& scene, const Layer& layer) {
  if (!hasSites(layer.emitter)) {
    return 0;
  }
  if (emitsVideo(layer.emitter)) {
    return VideoSites::mostSites;
  }
  const bool byKey = planScheduled(layer, Schedule(scene, layer)).key.birth.sitesByKey != 0;
  const std::size_t most = emitsPicture(layer.emitter) ? maxSitePixels : maxModelSamples;
  return byKey ? maxSitePixels
               : std::min(std::bit_ceil(static_cast<std::size_t>(layer.count)), most);
}

LayerAssets::SitesSource LayerAssets::sitesSourceOf(const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  if (emitter.shape == kernel::emitImage) {
    return {emitter.shape,
            emitter.image.image,
            emitter.density,
            {},
            emitter.keyOut,
            {},
            emitter.colors,
            nullptr,
            {}};
  }
  if (emitter.shape == kernel::emitModel) {
    return {emitter.shape,       nullptr,   {}, {}, {}, {}, emitter.colors,
            emitter.model.model, emitter.up};
  }
  return emitter.shape == kernel::emitText ? SitesSource(emitter.shape, nullptr, {}, emitter.text,
                                                         {}, emitter.type, {}, nullptr, {})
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
    video_ = other.video_;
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
  const auto& [shape, image, density, text, keyColor, type, colors, model, up] = sitesSource_;
  const Image picture = drawArtwork({{{}, image}, keyColor, text, type}, size);
  heldSource_ = {sitesSource_, size};
  return held_ = std::make_shared<Texels>(borderedTexelsOf(picture, colors));
}

void LayerAssets::update(const Layer& layer, std::size_t reachableSites) {
  if (SitesSource source = sitesSourceOf(layer);
      source != sitesSource_ || reachableSites > reachableSites_) {
    sites_ = sitesFor(layer.emitter, reachableSites);
    video_ = emitsVideo(layer.emitter) ? std::make_shared<VideoSites>(layer.emitter) : nullptr;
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
