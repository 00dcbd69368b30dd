#include <webp/demux.h>

#include <algorithm>

#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

[[noreturn]] void refuseWebp() { throw InputError("the WebP is damaged or cut short"); }

std::string chunkOf(const WebPDemuxer* file, const char* name) {
  WebPChunkIterator found{};
  WebPDemuxGetChunk(file, name, 1, &found);
  std::string bytes(found.chunk.bytes, found.chunk.bytes + found.chunk.size);
  WebPDemuxReleaseChunkIterator(&found);
  return bytes;
}

}  // namespace

/// Only the first frame of an animation is decoded.
StoredImage decodeWebp(std::string_view bytes, Decode decode) {
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data),
                                                                      WebPDemuxDelete);
  if (!file) {
    refuseWebp();
  }
  StoredImage stored{blankImage(WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH),
                                WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT), decode),
                     chunkOf(file.get(), "ICCP"), orientationIn(chunkOf(file.get(), "EXIF"))};
  if (decode == Decode::pixels) {
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> frames(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    std::uint8_t* pixels = nullptr;
    if (int time = 0; WebPAnimDecoderGetNext(frames.get(), &pixels, &time) == 0) {
      refuseWebp();
    }
    std::copy_n(pixels, stored.image.bytes.size(), stored.image.bytes.begin());
  }
  return stored;
}

}  // namespace spindrift
