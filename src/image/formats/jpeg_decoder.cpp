#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>

#include "image/formats/formats.hpp"

// jpeglib.h needs <cstdio> first.
#include <jpeglib.h>
// jerror.h needs jpeglib.h first.
#include <jerror.h>

namespace spindrift {

namespace {

/// Errors leave libjpeg by longjmp, so the steps that call it hold nothing with a destructor.
class JpegReader {
 public:
  explicit JpegReader(std::string_view bytes) {
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    errors_.emit_message = onMessage;
    jpeg_.client_data = this;
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg_, exifMarker, 0xffff);
    jpeg_save_markers(&jpeg_, profileMarker, 0xffff);
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  StoredImage read(Decode decode) {
    require([this] { jpeg_read_header(&jpeg_, TRUE); });
    StoredImage stored{blankImage(jpeg_.image_width, jpeg_.image_height, decode), profile(),
                       orientation(), jpeg_.out_color_space == JCS_CMYK};
    if (decode == Decode::pixels) {
      require([&] { readRows(stored); });
    }
    // Photoshop stores the inks inverted, and other writers follow it.
    if (stored.cmyk && jpeg_.saw_Adobe_marker != 0) {
      for (std::uint8_t& ink : stored.image.bytes) {
        ink = 255 - ink;
      }
    }
    return stored;
  }

 private:
  static constexpr int exifMarker = JPEG_APP0 + 1;
  static constexpr int profileMarker = JPEG_APP0 + 2;

  template <class Step>
  void require(Step step) {
    if (setjmp(jumpBuffer_) != 0) {
      throw InputError("the JPEG is damaged or cut short ({})", message_.data());
    }
    step();
  }

  void readRows(StoredImage& stored) {
    jpeg_.out_color_space = stored.cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    inScans_ = jpeg_has_multiple_scans(&jpeg_) != 0 || jpeg_.arith_code != 0;
    jpeg_start_decompress(&jpeg_);
    while (jpeg_.output_scanline < jpeg_.output_height) {
      JSAMPROW row = stored.image.at(0, static_cast<int>(jpeg_.output_scanline));
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
  }

  std::string profile() {
    JOCTET* bytes = nullptr;
    unsigned length = 0;
    require([&] { jpeg_read_icc_profile(&jpeg_, &bytes, &length); });
    std::string copy(bytes, bytes + length);
    std::free(bytes);
    return copy;
  }

  [[nodiscard]] int orientation() const {
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr;
         marker = marker->next) {
      const std::string_view block(reinterpret_cast<char*>(marker->data), marker->data_length);
      if (marker->marker == exifMarker && block.starts_with("Exif")) {
        return orientationIn(block);
      }
    }
    return 1;
  }

  static JpegReader& of(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }

  static void fail(j_common_ptr jpeg) {
    jpeg->err->format_message(jpeg, of(jpeg).message_.data());
    std::longjmp(of(jpeg).jumpBuffer_, 1);
  }

  /// Phones add stray bytes and omit the end marker, so only missing pixels count as an error.
  static void onMessage(j_common_ptr jpeg, int /*level*/) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_HIT_MARKER || (code == JWRN_JPEG_EOF && of(jpeg).inScans_)) {
      fail(jpeg);
    }
  }

  /// Each scan costs a pass over the whole image, so a small file with many could take very long.
  static void limitScans(j_common_ptr jpeg) {
    constexpr int mostScans = 500;
    if (of(jpeg).jpeg_.input_scan_number > mostScans) {
      ERREXIT1(jpeg, JERR_BAD_SCAN_SCRIPT, mostScans);
    }
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{limitScans};
  std::jmp_buf jumpBuffer_{};
  std::array<char, JMSG_LENGTH_MAX> message_{};
  bool inScans_ = false;
};

}  // namespace

StoredImage decodeJpeg(std::string_view bytes, Decode decode) {
  return JpegReader(bytes).read(decode);
}

}  // namespace spindrift
