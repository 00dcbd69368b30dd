#include "sim/layer_assets.hpp"

#include <algorithm>
#include <set>

#include "image/lettering.hpp"

namespace spindrift {

namespace {

constexpr int letteringSide = 1600;
constexpr std::uint64_t mostSitesBytes = 2 * sizeof(std::uint32_t) * maxSitePixels;

std::uint64_t mostTextureBytes(const Layer& layer) {
  const std::uint64_t pixels =
      std::uint64_t{maxTextureSide} * maxTextureSide * cellCountOf(layer.flipbook);
  return sizeof(std::uint32_t) * std::min<std::uint64_t>(pixels, maxFlipbookPixels) * 4 / 3;
}

std::shared_ptr<const Sites> sitesFor(const Emitter& emitter) {
  if (emitter.shape == kernel::emitText) {
    return std::make_shared<Sites>(
        sitesOf(drawLettering(emitter.text, letteringSide, emitter.type), Density::alpha));
  }
  if (emitter.shape == kernel::emitImage) {
    return std::make_shared<Sites>(emitter.image.image
                                       ? sitesOf(keyedOut(*emitter.image.image, emitter.keyOut),
                                                 emitter.density, SitePlacement::spread)
                                       : sitesOf(Image({1, 1}), emitter.density));
  }
  return nullptr;
}

}  // namespace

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
  std::set<SitesSource> sites{SitesSource()};
  std::set<TextureSource> textures{TextureSource()};
  std::uint64_t textureBytes = 0;
  for (const Layer& layer : scene.layers) {
    sites.insert(sitesSourceOf(layer));
    textureBytes += textures.insert(textureSourceOf(layer)).second ? mostTextureBytes(layer) : 0;
  }
  return (sites.size() - 1) * mostSitesBytes + textureBytes;
}

void LayerAssets::share(const Layer& layer, const LayerAssets& other) {
  if (sitesSourceOf(layer) == other.sitesSource_) {
    sitesSource_ = other.sitesSource_;
    sites_ = other.sites_;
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

void LayerAssets::update(const Layer& layer) {
  if (SitesSource source = sitesSourceOf(layer); source != sitesSource_) {
    sites_ = sitesFor(layer.emitter);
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
