#pragma once

#include <list>

#include "gl/objects.hpp"
#include "sim/sites.hpp"

namespace spindrift::gpu {

/// Sites and textures in storage buffers, each uploaded once for all the layers that share it.
class Tables {
 public:
  /// For null, these give a buffer that stands in: a block that a shader declares must have one.
  const gl::Buffer& of(const std::shared_ptr<const Sites>& sites);
  const gl::Buffer& of(const std::shared_ptr<const SpriteTexture>& texture);
  const gl::Buffer& of(const std::shared_ptr<const Texels>& texels);
  [[nodiscard]] const gl::Buffer& placeholder() const { return placeholder_; }

  /// Frees those that no layer holds any more.
  void prune();

 private:
  struct Entry {
    std::weak_ptr<const void> source;
    gl::Buffer buffer;
  };

  template <class Words>
  const gl::Buffer& find(const std::shared_ptr<const void>& source, Words words);

  std::list<Entry> entries_;
  gl::Buffer placeholder_{"stand-in", 64};
};

}  // namespace spindrift::gpu
