#pragma once

#include <list>

#include "gl/objects.hpp"
#include "sim/sites.hpp"

namespace spindrift::gpu {

/// Caches emitter sites, textures and distance fields in storage buffers, so that layers share one
/// upload.
class Tables {
 public:
  template <class Source>
  const gl::Buffer& of(const std::shared_ptr<const Source>& source) {
    if (!source) {
      return placeholder_;
    }
    for (const Entry& entry : entries_) {
      if (entry.source.lock() == source) {
        return entry.buffer;
      }
    }
    prune();  // A video brings new tables at every frame.
    const std::vector<std::uint32_t>& words = wordsOf(*source);
    entries_.push_back({source, {"table", words.size() * sizeof words[0], words.data()}});
    return entries_.back().buffer;
  }

  /// Every storage block that a shader declares needs a buffer, even if the shader never reads it.
  [[nodiscard]] const gl::Buffer& placeholder() const { return placeholder_; }

  void prune() {
    entries_.remove_if([](const Entry& entry) { return entry.source.expired(); });
  }

 private:
  struct Entry {
    std::weak_ptr<const void> source;
    gl::Buffer buffer;
  };

  static const Texels& wordsOf(const Texels& texels) { return texels; }
  static const Texels& wordsOf(const SpriteTexture& texture) { return texture.texels; }
  static std::vector<std::uint32_t> wordsOf(const Sites& sites) {
    std::vector<std::uint32_t> words = sites.places;
    words.insert(words.end(), sites.colors.begin(), sites.colors.end());
    words.insert(words.end(), sites.depths.begin(), sites.depths.end());
    return words;
  }

  std::list<Entry> entries_;
  gl::Buffer placeholder_{"stand-in", 64};
};

}  // namespace spindrift::gpu
