#include "export/frame_source.hpp"

#include <cmath>
#include <cstring>

namespace spindrift {

namespace {

template <class Level>
using Piece = std::array<Level, 256>;

constexpr std::uint32_t fullWeight = 0x10000;

void mixInto(Piece<float>& __restrict own, const Piece<float>& __restrict theirs, double share) {
  for (std::size_t i = 0; i < own.size(); ++i) {
    own[i] = std::lerp(own[i], theirs[i], static_cast<float>(share));
  }
}

void mixInto(Piece<std::uint16_t>& __restrict own, const Piece<std::uint16_t>& __restrict theirs,
             double share) {
  const auto weight = static_cast<std::uint32_t>(std::lround(share * fullWeight));
  for (std::size_t i = 0; i < own.size(); ++i) {
    own[i] = (own[i] * (fullWeight - weight) + theirs[i] * weight + fullWeight / 2) >> 16;
  }
}

/// The same sum, in the products of 16 bits that every vector unit has.
void mixInto(Piece<std::uint8_t>& __restrict own, const Piece<std::uint8_t>& __restrict theirs,
             double share) {
  const std::int64_t whole = std::llround(share * fullWeight);
  const auto weight = static_cast<std::int16_t>(whole);
  const std::int16_t pastHalf = whole >= fullWeight / 2 ? -1 : 0;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const auto step = static_cast<std::int16_t>(theirs[i] - own[i]);
    const auto high = static_cast<std::int16_t>((step * weight) >> 16);
    const auto low = static_cast<std::uint16_t>(step * weight);
    own[i] += (step & pastHalf) + high + (low >> 15);
  }
}

template <class Level>
void blend(Image& picture, const Image& other, double share) {
  // The compiler vectorises only a loop of a fixed length.
  Piece<Level> own{};
  Piece<Level> theirs{};
  const auto mixPiece = [&](std::size_t at, auto length) {
    std::memcpy(own.data(), picture.bytes.data() + at, length);
    std::memcpy(theirs.data(), other.bytes.data() + at, length);
    mixInto(own, theirs, share);
    std::memcpy(picture.bytes.data() + at, own.data(), length);
  };
  const std::size_t rest = picture.bytes.size() % sizeof own;
  for (std::size_t at = 0; at < picture.bytes.size() - rest; at += sizeof own) {
    mixPiece(at, std::integral_constant<std::size_t, sizeof own>());
  }
  mixPiece(picture.bytes.size() - rest, rest);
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
