#include <lcms2.h>
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/error.hpp"
#include "image/row_writer.hpp"

namespace spindrift {

namespace {

std::vector<std::uint8_t> srgbProfile() {
  const std::unique_ptr<void, decltype(&cmsCloseProfile)> profile(cmsCreate_sRGBProfile(),
                                                                  cmsCloseProfile);
  cmsUInt32Number length = 0;
  cmsSaveProfileToMem(profile.get(), nullptr, &length);
  std::vector<std::uint8_t> bytes(length);
  cmsSaveProfileToMem(profile.get(), bytes.data(), &length);
  // lcms stamps the profile with the current time. A fixed date keeps the output reproducible.
  constexpr std::array<std::uint8_t, sizeof(cmsDateTimeNumber)> year2000{7, 208, 0, 1, 0, 1};
  std::ranges::copy(year2000, bytes.begin() + offsetof(cmsICCHeader, date));
  return bytes;
}

class TiffWriter final : public RowWriter {
 public:
  TiffWriter(std::ostream& to, const RowFormat& format)
      : channels_(format.opaque ? 3 : 4),
        row_(static_cast<std::size_t>(format.size.width) * channels_ * format.depth / 8),
        tiff_(open(to, row_.size() * format.size.height), TIFFClose) {
    require(tiff_ != nullptr);
    set(TIFFTAG_IMAGEWIDTH, format.size.width);
    set(TIFFTAG_IMAGELENGTH, format.size.height);
    set(TIFFTAG_BITSPERSAMPLE, format.depth);
    set(TIFFTAG_SAMPLESPERPIXEL, channels_);
    set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, 16);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    set(TIFFTAG_ZIPQUALITY, 2);
    if (constexpr std::uint16_t straightAlpha = EXTRASAMPLE_UNASSALPHA; !format.opaque) {
      set(TIFFTAG_EXTRASAMPLES, 1, &straightAlpha);
    }
    if (format.dpi > 0) {
      set(TIFFTAG_XRESOLUTION, format.dpi);
      set(TIFFTAG_YRESOLUTION, format.dpi);
      set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    }
    const std::vector<std::uint8_t> profile = srgbProfile();
    set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());
  }

  void write(const Image& image, int first, int count) override {
    const std::size_t pixelBytes = channels_ * image.depth / 8;
    for (int y = first; y < first + count; ++y) {
      for (int x = 0; x < image.size.width; ++x) {
        std::memcpy(&row_[x * pixelBytes], image.at(x, y), pixelBytes);
      }
      require(TIFFWriteScanline(tiff_.get(), row_.data(), written_++, 0) == 1);
    }
  }

  void finish() override { require(TIFFWriteDirectory(tiff_.get()) == 1); }

 private:
  /// Fewer programs read BigTIFF, so it is used only when the file might exceed 4 GB.
  static TIFF* open(std::ostream& to, std::uint64_t bytes) {
    const auto stream = [](thandle_t handle) { return static_cast<std::ostream*>(handle); };
    using Stream = decltype(stream);
    return TIFFClientOpen(
        "picture", bytes > 4'000'000'000 ? "w8" : "w", &to,
        [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; },
        [](thandle_t handle, void* data, tmsize_t length) -> tmsize_t {
          return Stream()(handle)->write(static_cast<char*>(data), length) ? length : -1;
        },
        [](thandle_t handle, toff_t offset, int whence) -> toff_t {
          const auto from = whence == SEEK_SET   ? std::ios::beg
                            : whence == SEEK_CUR ? std::ios::cur
                                                 : std::ios::end;
          return Stream()(handle)->seekp(static_cast<std::streamoff>(offset), from).tellp();
        },
        [](thandle_t) { return 0; }, [](thandle_t) -> toff_t { return 0; }, nullptr, nullptr);
  }

  static void require(bool done) {
    if (!done) {
      throw Failure("cannot encode the TIFF");
    }
  }

  template <class... Values>
  void set(std::uint32_t tag, Values... values) {
    require(TIFFSetField(tiff_.get(), tag, values...) == 1);
  }

  int channels_;
  std::vector<std::uint8_t> row_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_;
  std::uint32_t written_ = 0;
};

}  // namespace

std::unique_ptr<RowWriter> makeTiffWriter(std::ostream& to, const RowFormat& format) {
  return std::make_unique<TiffWriter>(to, format);
}

}  // namespace spindrift
