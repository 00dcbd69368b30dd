#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <sstream>
#include <tiffio.hxx>

#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

[[noreturn]] void refuseTiff() { throw InputError("the TIFF is damaged or cut short"); }

template <class Value>
Value tagOf(TIFF* tiff, ttag_t tag) {
  Value value{};
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

template <class Number>
double tiffNumberAt(const std::uint8_t* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

/// Reads grey, RGB and CMYK samples of whole bytes. libtiff's own RGBA reader cannot read floats,
/// and loses precision by premultiplying alpha.
class TiffSamples {
 public:
  explicit TiffSamples(TIFF* tiff) : tiff_(tiff) {
    std::uint16_t extras = 0;
    std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    premultiplied_ = extras > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    // An extra channel of unspecified kind is a saved selection, not alpha.
    hasAlpha_ = samples_ > colors_ && (extras == 0 || kinds[0] != EXTRASAMPLE_UNSPECIFIED);
  }

  [[nodiscard]] bool isSupported() const {
    const bool whole = format_ == SAMPLEFORMAT_UINT && (bits_ == 8 || bits_ == 16 || bits_ == 32);
    const bool real = format_ == SAMPLEFORMAT_IEEEFP && (bits_ == 16 || bits_ == 32 || bits_ == 64);
    return (whole || real) && colors_ > 0 && samples_ >= colors_ && samples_ <= 16;
  }
  [[nodiscard]] int depth() const { return isSupported() && bits_ > 8 ? 16 : 8; }

  void readInto(StoredImage& stored) const {
    const auto [width, height] = stored.image.size;
    const bool tiled = TIFFIsTiled(tiff_) != 0;
    const auto extent = [&](ttag_t tag) {
      return static_cast<int>(
          std::clamp<std::uint32_t>(tagOf<std::uint32_t>(tiff_, tag), 1, 1 << 30));
    };
    const Size block = tiled ? Size{extent(TIFFTAG_TILEWIDTH), extent(TIFFTAG_TILELENGTH)}
                             : Size{width, std::min(extent(TIFFTAG_ROWSPERSTRIP), height)};
    stored.cmyk = colors_ == 4;
    stored.inkAlpha.resize(stored.cmyk && hasAlpha_ ? stored.image.size.area() : 0);
    std::ranges::fill(stored.image.bytes, 255);
    std::vector<std::uint8_t> bytes(block.area() * samplesPerPlane() * bits_ / 8);
    for (int plane = 0; plane < (separate_ ? colors_ + (hasAlpha_ ? 1 : 0) : 1); ++plane) {
      for (int top = 0; top < height; top += block.height) {
        for (int left = 0; left < width; left += block.width) {
          const auto length = static_cast<tmsize_t>(bytes.size());
          if ((tiled ? TIFFReadEncodedTile(tiff_, TIFFComputeTile(tiff_, left, top, 0, plane),
                                           bytes.data(), length)
                     : TIFFReadEncodedStrip(tiff_, TIFFComputeStrip(tiff_, top, plane),
                                            bytes.data(), length)) < 0) {
            refuseTiff();
          }
          copyBlock(bytes.data(), block, left, top, plane, stored);
        }
      }
    }
    if (premultiplied_ && !stored.cmyk) {
      unpremultiply(stored.image);
    }
  }

 private:
  [[nodiscard]] int samplesPerPlane() const { return separate_ ? 1 : samples_; }

  /// Reads one sample as a value from 0 to 1.
  [[nodiscard]] double levelAt(const std::uint8_t* bytes) const {
    if (format_ == SAMPLEFORMAT_UINT) {
      return bits_ == 8    ? tiffNumberAt<std::uint8_t>(bytes) / 0xff
             : bits_ == 16 ? tiffNumberAt<std::uint16_t>(bytes) / 0xffff
                           : tiffNumberAt<std::uint32_t>(bytes) / 0xffffffff;
    }
    const double level =
        bits_ == 16
            ? glm::unpackHalf1x16(static_cast<std::uint16_t>(tiffNumberAt<std::uint16_t>(bytes)))
        : bits_ == 32 ? tiffNumberAt<float>(bytes)
                      : tiffNumberAt<double>(bytes);
    return level > 0 ? std::min(level, 1.0) : 0;
  }

  void put(StoredImage& stored, int x, int y, int sample, double level) const {
    Image& image = stored.image;
    if (sample == colors_ && stored.cmyk) {
      stored.inkAlpha[static_cast<std::size_t>(y) * image.size.width + x] =
          std::lround(level * 255);
      return;
    }
    const bool inverted = photometric_ == PHOTOMETRIC_MINISWHITE && sample == 0;
    const auto value = static_cast<std::uint16_t>(
        std::lround((inverted ? 1 - level : level) * ((1 << image.depth) - 1)));
    const int first = sample == colors_ ? 3 : sample;
    for (int channel = first; channel <= (colors_ == 1 && sample == 0 ? 2 : first); ++channel) {
      if (image.depth == 8) {
        image.at(x, y)[channel] = static_cast<std::uint8_t>(value);
      } else {
        std::memcpy(image.at(x, y) + channel * sizeof value, &value, sizeof value);
      }
    }
  }

  void copyBlock(const std::uint8_t* bytes, Size block, int left, int top, int plane,
                 StoredImage& stored) const {
    const int used = separate_ ? 1 : colors_ + (hasAlpha_ ? 1 : 0);
    for (int y = 0; y < std::min(block.height, stored.image.size.height - top); ++y) {
      for (int x = 0; x < std::min(block.width, stored.image.size.width - left); ++x) {
        const std::size_t first =
            (static_cast<std::size_t>(y) * block.width + x) * samplesPerPlane();
        for (int sample = 0; sample < used; ++sample) {
          put(stored, left + x, top + y, plane + sample,
              levelAt(bytes + (first + sample) * bits_ / 8));
        }
      }
    }
  }

  TIFF* tiff_;
  int bits_ = tagOf<std::uint16_t>(tiff_, TIFFTAG_BITSPERSAMPLE);
  int format_ = tagOf<std::uint16_t>(tiff_, TIFFTAG_SAMPLEFORMAT);
  int samples_ = tagOf<std::uint16_t>(tiff_, TIFFTAG_SAMPLESPERPIXEL);
  int photometric_ = tagOf<std::uint16_t>(tiff_, TIFFTAG_PHOTOMETRIC);
  bool separate_ = tagOf<std::uint16_t>(tiff_, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  int colors_ = photometric_ <= PHOTOMETRIC_MINISBLACK  ? 1
                : photometric_ == PHOTOMETRIC_RGB       ? 3
                : photometric_ == PHOTOMETRIC_SEPARATED ? 4
                                                        : 0;
  bool hasAlpha_ = false;
  bool premultiplied_ = false;
};

/// Uses libtiff's RGBA reader for the other layouts: palettes, 1-bit images, YCbCr and Lab.
void readAsRgba(TIFF* tiff, StoredImage& stored) {
  Image& image = stored.image;
  if (std::array<char, 1024> why{}; TIFFRGBAImageOK(tiff, why.data()) == 0) {
    throw InputError("this kind of TIFF cannot be read ({})", why.data());
  }
  // Passing the file's own orientation keeps libtiff from flipping the image.
  if (TIFFReadRGBAImageOriented(tiff, image.size.width, image.size.height,
                                reinterpret_cast<std::uint32_t*>(image.bytes.data()),
                                stored.orientation, 1) == 0) {
    refuseTiff();
  }
  unpremultiply(image);
}

}  // namespace

StoredImage decodeTiff(std::string_view bytes, Decode decode) {
  TIFFSetWarningHandler(nullptr);
  TIFFSetErrorHandler(nullptr);
  std::istringstream stream{std::string(bytes)};
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFStreamOpen("image", &stream),
                                                         TIFFClose);
  if (!tiff) {
    refuseTiff();
  }
  const TiffSamples samples(tiff.get());
  StoredImage stored{blankImage(tagOf<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH),
                                tagOf<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH), decode,
                                samples.depth())};
  // The tile buffer's size comes from the header alone, so it needs a limit.
  const std::uint64_t mostTileBytes =
      std::max<std::uint64_t>(stored.image.size.area() * 16, 64 << 20);
  if (TIFFIsTiled(tiff.get()) != 0 && TIFFTileSize64(tiff.get()) - 1 >= mostTileBytes) {
    throw InputError("the TIFF's tiles are far larger than its picture");
  }
  stored.orientation = tagOf<std::uint16_t>(tiff.get(), TIFFTAG_ORIENTATION);
  std::uint32_t length = 0;
  if (char* profile = nullptr;
      TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &length, &profile) != 0) {
    stored.profile.assign(profile, length);
  }
  if (decode == Decode::pixels) {
    samples.isSupported() ? samples.readInto(stored) : readAsRgba(tiff.get(), stored);
  }
  return stored;
}

}  // namespace spindrift
