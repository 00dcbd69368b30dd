#include "export/frame_source.hpp"

#include <cmath>
#include <cstring>

namespace spindrift {

namespace {

template <class Level>
void blend(Image& picture, const Image& other, double share) {
  const auto weight = static_cast<std::uint32_t>(std::lround(share * 0x10000));
  const auto mix = [=](Level own, Level theirs) {
    if constexpr (std::is_integral_v<Level>) {
      return static_cast<Level>((own * (0x10000 - weight) + theirs * weight + 0x8000) >> 16);
    } else {
      return std::lerp(own, theirs, static_cast<float>(share));
    }
  };
  // Pieces of a fixed length cannot overlap, so the compiler vectorises them.
  std::array<Level, 256> own{};
  std::array<Level, 256> theirs{};
  for (std::size_t at = 0; at < picture.bytes.size(); at += sizeof own) {
    const std::size_t length = std::min(sizeof own, picture.bytes.size() - at);
    std::memcpy(own.data(), &picture.bytes[at], length);
    std::memcpy(theirs.data(), &other.bytes[at], length);
    std::ranges::transform(own, theirs, own.begin(), mix);
    std::memcpy(&picture.bytes[at], own.data(), length);
  }
}

}  // namespace

std::future<Image> mixed(std::future<Image> from, std::future<Image> to, double share) {
  return std::async(
      std::launch::deferred,
      [share](std::future<Image> first, std::future<Image> second) {
        Image picture = first.get();
        const auto blendLevels = picture.depth == 8    ? blend<std::uint8_t>
                                 : picture.depth == 16 ? blend<std::uint16_t>
                                                       : blend<float>;
        blendLevels(picture, second.get(), share);
        return picture;
      },
      std::move(from), std::move(to));
}

}  // namespace spindrift
