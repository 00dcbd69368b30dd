#include <lcms2.h>

#include <array>
#include <cstring>

#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

/// A transform to sRGB that leaves the output's alpha alone. Null if the profile is unusable.
Transform transformFrom(const Profile& profile, cmsUInt32Number format) {
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  return {cmsCreateTransform(profile.get(), format, srgb.get(), TYPE_RGBA_8,
                             INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION),
          cmsDeleteTransform};
}

/// Most profiles are some vendor's sRGB, and converting from those would only add rounding errors.
bool actsAsSrgb(const Profile& profile) {
  const Transform transform = transformFrom(profile, TYPE_RGBA_8);
  for (int color = 0; transform && color < 6 * 6 * 6; ++color) {
    const auto level = [&](int place) { return static_cast<std::uint8_t>(color / place % 6 * 51); };
    const std::array<std::uint8_t, 4> before{level(1), level(6), level(36)};
    std::array<std::uint8_t, 4> after{};
    cmsDoTransform(transform.get(), before.data(), after.data(), 1);
    for (std::size_t i = 0; i < 3; ++i) {
      if (std::abs(after.at(i) - before.at(i)) > (before.at(i) == 0 ? 6 : 1)) {
        return false;
      }
    }
  }
  return true;
}

Transform transformFor(const StoredImage& stored) {
  const Profile profile(cmsOpenProfileFromMem(stored.profile.data(),
                                              static_cast<cmsUInt32Number>(stored.profile.size())),
                        cmsCloseProfile);
  const bool grey = profile && cmsGetColorSpace(profile.get()) == cmsSigGrayData;
  if (!profile || (!stored.cmyk && !grey && actsAsSrgb(profile))) {
    return {nullptr, cmsDeleteTransform};
  }
  const cmsUInt32Number channels = stored.cmyk ? COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4)
                                   : grey ? COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3)
                                          : COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1);
  return transformFrom(profile, channels | BYTES_SH(stored.image.depth / 8));
}

Image inEightBits(const Image& deep) {
  Image image(deep.size);
  for (std::size_t i = 0; i < image.bytes.size(); ++i) {
    std::uint16_t level = 0;
    std::memcpy(&level, &deep.bytes[2 * i], sizeof level);
    image.bytes[i] = static_cast<std::uint8_t>((level + 128) / 257);
  }
  return image;
}

/// Converts CMYK to RGB as if the inks were ideal. A usable profile overwrites the result.
void cmykToRgba(Image& image, const std::vector<std::uint8_t>& alpha) {
  for (std::size_t pixel = 0; pixel < image.size.area(); ++pixel) {
    std::uint8_t* inks = &image.bytes[4 * pixel];
    for (int i = 0; i < 3; ++i) {
      inks[i] = static_cast<std::uint8_t>(((255 - inks[i]) * (255 - inks[3]) + 127) / 255);
    }
    inks[3] = alpha.empty() ? 255 : alpha[pixel];
  }
}

}  // namespace

Image inSrgb(StoredImage stored) {
  const Transform transform = transformFor(stored);
  if (!transform && !stored.cmyk && stored.image.depth == 8) {
    return std::move(stored.image);
  }
  Image image = stored.image.depth == 8 ? stored.image : inEightBits(stored.image);
  if (stored.cmyk) {
    cmykToRgba(image, stored.inkAlpha);
  }
  if (transform) {
    cmsDoTransform(transform.get(), stored.image.bytes.data(), image.bytes.data(),
                   static_cast<cmsUInt32Number>(image.size.area()));
  }
  return image;
}

}  // namespace spindrift
