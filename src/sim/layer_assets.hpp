#pragma once

#include <tuple>

#include "sim/video_sites.hpp"

namespace spindrift {

/// How many of its emitter's sites a layer can reach, rounded up to a power of two.
std::size_t reachableSitesOf(const Scene& scene, const Layer& layer);

/// The tables made from a layer's images, text and model, remade only when their sources change.
class LayerAssets {
 public:
  /// An upper bound on the memory of a scene's tables. Layers with equal sources share them.
  static std::uint64_t mostBytesFor(const Scene& scene);

  /// Reuses any table of `other` that `layer` needs, so that update() need not build it.
  void share(const Layer& layer, const LayerAssets& other);
  void update(const Layer& layer, std::size_t reachableSites);
  /// Takes the sites of a video emitter from the frame at this time of its video.
  void showVideoAt(double seconds) { sites_ = video_->at(seconds); }

  /// Null unless the emitter is an image, a text or a model.
  [[nodiscard]] const std::shared_ptr<const Sites>& sites() const { return sites_; }
  /// Null unless the layer has the image shape and a texture.
  [[nodiscard]] const std::shared_ptr<const SpriteTexture>& texture() const { return texture_; }
  /// The emitter's image or text at this size. The last result is cached.
  [[nodiscard]] std::shared_ptr<const Texels> heldAt(Size size) const;

 private:
  using ImagePointer = std::shared_ptr<const Image>;
  using SitesSource = std::tuple<kernel::EmitterShape, ImagePointer, Density, std::string, KeyColor,
                                 TypeStyle, ImageColors, std::shared_ptr<const ModelFile>, UpAxis>;
  /// The array holds the flipbook's columns, rows, cells and padding.
  using TextureSource = std::pair<ImagePointer, std::array<std::int64_t, 4>>;

  static SitesSource sitesSourceOf(const Layer& layer);
  static TextureSource textureSourceOf(const Layer& layer);

  SitesSource sitesSource_;
  TextureSource textureSource_;
  std::shared_ptr<const Sites> sites_;
  std::shared_ptr<VideoSites> video_;
  std::size_t reachableSites_ = 0;
  std::shared_ptr<const SpriteTexture> texture_;
  mutable std::tuple<SitesSource, Size> heldSource_;
  mutable std::shared_ptr<const Texels> held_;
};

}  // namespace spindrift
