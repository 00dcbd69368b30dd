#include "sim/layer_assets.hpp"

#include <algorithm>
#include <set>

#include "image/lettering.hpp"

namespace spindrift {

namespace {

constexpr int letteringSide = 1600;
constexpr std::uint64_t mostSitesBytes = 2 * sizeof(std::uint32_t) * maxSitePixels;
constexpr std::uint64_t mostTextureBytes =
    sizeof(std::uint32_t) * maxTextureSide * maxTextureSide * 4 / 3;

std::shared_ptr<const Sites> sitesFor(const Emitter& emitter) {
  if (emitter.shape == kernel::emitText) {
    return std::make_shared<Sites>(
        sitesOf(drawLettering(emitter.text, letteringSide), Density::alpha));
  }
  if (emitter.shape == kernel::emitImage) {
    return std::make_shared<Sites>(emitter.image.image
                                       ? sitesOf(keyedOut(*emitter.image.image, emitter.keyOut),
                                                 emitter.density, Siting::spread)
                                       : sitesOf(Image({1, 1}), emitter.density));
  }
  return nullptr;
}

}  // namespace

LayerAssets::SitesSource LayerAssets::sitesSourceOf(const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  if (emitter.shape == kernel::emitImage) {
    return {emitter.shape, emitter.image.image, emitter.density, {}, emitter.keyOut};
  }
  return emitter.shape == kernel::emitText
             ? SitesSource(emitter.shape, nullptr, {}, emitter.text, {})
             : SitesSource();
}

LayerAssets::ImagePointer LayerAssets::textureSourceOf(const Layer& layer) {
  return layer.shape == kernel::shapeImage ? layer.texture.image : nullptr;
}

std::uint64_t LayerAssets::mostBytesFor(const Layer& layer) {
  return (sitesSourceOf(layer) != SitesSource() ? mostSitesBytes : 0) +
         (layer.shape == kernel::shapeImage ? mostTextureBytes : 0);
}

std::uint64_t LayerAssets::mostBytesFor(const Scene& scene) {
  std::set<SitesSource> sites{SitesSource()};
  std::set<ImagePointer> textures{nullptr};
  for (const Layer& layer : scene.layers) {
    sites.insert(sitesSourceOf(layer));
    textures.insert(textureSourceOf(layer));
  }
  return (sites.size() - 1) * mostSitesBytes + (textures.size() - 1) * mostTextureBytes;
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
  const auto& [shape, image, density, text, card] = sitesSource_;
  // A drawing is keyed at the size that it is drawn, and other pictures at their own.
  const Image picture =
      shape == kernel::emitText
          ? resampled(drawLettering(
                          text, std::clamp(std::max(size.width, size.height), letteringSide, 8192)),
                      size)
      : !image     ? Image(size)
      : image->svg ? keyedOut(resampled(*image, size), card)
                   : resampled(keyedOut(*image, card), size);
  heldSource_ = {sitesSource_, size};
  return held_ = std::make_shared<Texels>(borderedTexelsOf(picture));
}

void LayerAssets::update(const Layer& layer) {
  if (SitesSource source = sitesSourceOf(layer); source != sitesSource_) {
    sites_ = sitesFor(layer.emitter);
    sitesSource_ = std::move(source);
  }
  if (const ImagePointer image = textureSourceOf(layer); image != textureSource_) {
    texture_ = image ? std::make_shared<SpriteTexture>(spriteTextureOf(*image)) : nullptr;
    textureSource_ = image;
  }
}

}  // namespace spindrift
