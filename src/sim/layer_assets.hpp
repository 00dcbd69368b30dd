#pragma once

#include <tuple>

#include "sim/sites.hpp"

namespace spindrift {

/// The tables made from a layer's images and text, remade only when their sources change.
class LayerAssets {
 public:
  static std::uint64_t mostBytesFor(const Layer& layer);

  void update(const Layer& layer);

  /// Null unless the emitter is an image or text.
  [[nodiscard]] const std::shared_ptr<const Sites>& sites() const { return sites_; }
  /// Null unless the sprite is an image and has one.
  [[nodiscard]] const std::shared_ptr<const SpriteTexture>& texture() const { return texture_; }

 private:
  using ImagePointer = std::shared_ptr<const Image>;

  std::tuple<kernel::EmitterShape, ImagePointer, Density, std::string> sitesSource_;
  ImagePointer textureSource_;
  std::shared_ptr<const Sites> sites_;
  std::shared_ptr<const SpriteTexture> texture_;
};

}  // namespace spindrift
