#include "gpu/tables.hpp"

namespace spindrift::gpu {

template <class Words>
const gl::Buffer& Tables::find(const std::shared_ptr<const void>& source, Words words) {
  if (!source) {
    return placeholder_;
  }
  for (const Entry& entry : entries_) {
    if (entry.source.lock() == source) {
      return entry.buffer;
    }
  }
  const std::vector<std::uint32_t> table = words();
  entries_.push_back({source, {"table", table.size() * sizeof table[0], table.data()}});
  return entries_.back().buffer;
}

const gl::Buffer& Tables::of(const std::shared_ptr<const Sites>& sites) {
  return find(sites, [&] {
    std::vector<std::uint32_t> words = sites->places;
    words.insert(words.end(), sites->colors.begin(), sites->colors.end());
    return words;
  });
}

const gl::Buffer& Tables::of(const std::shared_ptr<const SpriteTexture>& texture) {
  return find(texture, [&] { return texture->texels; });
}

const gl::Buffer& Tables::of(const std::shared_ptr<const Texels>& texels) {
  return find(texels, [&] { return *texels; });
}

void Tables::prune() {
  entries_.remove_if([](const Entry& entry) { return entry.source.expired(); });
}

}  // namespace spindrift::gpu
