#pragma once

#include <tuple>

#include "sim/sites.hpp"

namespace spindrift {

/// The tables made from a layer's images and text, remade only when their sources change.
class LayerAssets {
 public:
  /// Layers share equal tables.
  static std::uint64_t mostBytesFor(const Scene& scene);

  /// Takes those of the other's tables that `layer` needs, which saves update() making them.
  void share(const Layer& layer, const LayerAssets& other);
  void update(const Layer& layer);

  /// Null unless the emitter is an image or text.
  [[nodiscard]] const std::shared_ptr<const Sites>& sites() const { return sites_; }
  /// Null unless the sprite is an image and has one.
  [[nodiscard]] const std::shared_ptr<const SpriteTexture>& texture() const { return texture_; }
  /// The emitter's image or text at this size, which is kept until another is asked for.
  [[nodiscard]] std::shared_ptr<const Texels> heldAt(Size size) const;

 private:
  using ImagePointer = std::shared_ptr<const Image>;
  using SitesSource =
      std::tuple<kernel::EmitterShape, ImagePointer, Density, std::string, KeyColor, TypeStyle>;
  /// With a flipbook's columns, rows, cells and padding.
  using TextureSource = std::pair<ImagePointer, std::array<std::int64_t, 4>>;

  static SitesSource sitesSourceOf(const Layer& layer);
  static TextureSource textureSourceOf(const Layer& layer);

  SitesSource sitesSource_;
  TextureSource textureSource_;
  std::shared_ptr<const Sites> sites_;
  std::shared_ptr<const SpriteTexture> texture_;
  mutable std::tuple<SitesSource, Size> heldSource_;
  mutable std::shared_ptr<const Texels> held_;
};

}  // namespace spindrift
