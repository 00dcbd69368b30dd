#include "sim/layer_assets.hpp"

#include "image/lettering.hpp"

namespace spindrift {

namespace {

constexpr int letteringSide = 1600;

std::shared_ptr<const Sites> sitesFor(const Emitter& emitter) {
  if (emitter.shape == kernel::emitText) {
    return std::make_shared<Sites>(
        sitesOf(drawLettering(emitter.text, letteringSide), Density::alpha));
  }
  if (emitter.shape == kernel::emitImage) {
    return std::make_shared<Sites>(emitter.image.image
                                       ? sitesOf(*emitter.image.image, emitter.density)
                                       : sitesOf(Image({1, 1}), emitter.density));
  }
  return nullptr;
}

}  // namespace

std::uint64_t LayerAssets::mostBytesFor(const Layer& layer) {
  const bool hasSites =
      layer.emitter.shape == kernel::emitText || layer.emitter.shape == kernel::emitImage;
  const std::uint64_t texels = std::uint64_t{maxTextureSide} * maxTextureSide * 4 / 3;
  return sizeof(std::uint32_t) *
         ((hasSites ? 2 * maxSitePixels : 0) + (layer.shape == kernel::shapeImage ? texels : 0));
}

void LayerAssets::update(const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  const auto source = std::tie(emitter.shape, emitter.image.image, emitter.density, emitter.text);
  if (source != sitesSource_) {
    sites_ = sitesFor(emitter);
    sitesSource_ = source;
  }
  const ImagePointer image = layer.shape == kernel::shapeImage ? layer.texture.image : nullptr;
  if (image != textureSource_) {
    texture_ = image ? std::make_shared<SpriteTexture>(spriteTextureOf(*image)) : nullptr;
    textureSource_ = image;
  }
}

}  // namespace spindrift
