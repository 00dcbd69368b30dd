#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <thread>

#include "image/row_writer.hpp"

namespace spindrift {

namespace {

constexpr std::array channelNames{"R", "G", "B", "A"};

class ExrWriter final : public RowWriter {
 public:
  ExrWriter(std::ofstream& to, const RowFormat& format)
      : type_(format.wideRange ? Imf::FLOAT : Imf::HALF), stream_(to, "picture") {
    static std::once_flag once;
    std::call_once(once, Imf::setGlobalThreadCount,
                   std::min(std::thread::hardware_concurrency(), 8U));
    Imf::Header header(format.size.width, format.size.height);
    for (const char* name : channelNames) {
      header.channels().insert(name, Imf::Channel(type_));
    }
    Imf::addChromaticities(header, {});  // The defaults are sRGB's primaries.
    if (format.dpi > 0) {
      Imf::addXDensity(header, static_cast<float>(format.dpi));
    }
    file_ = std::make_unique<Imf::OutputFile>(stream_, header);
  }

  void write(const Image& image, int first, int count) override {
    const float* values = image.floatsAt(0, first);
    const std::size_t length = std::size_t{4} * image.size.width * count;
    if (type_ == Imf::FLOAT) {
      return writeRows(values, image.size.width, count);
    }
    std::vector<half> halves(length);
    std::transform(values, values + length, halves.begin(),
                   [](float value) { return half(std::min(value, float{HALF_MAX})); });
    writeRows(halves.data(), image.size.width, count);
  }

  void finish() override { file_.reset(); }

 private:
  template <class Channel>
  void writeRows(const Channel* values, int width, int count) {
    Imf::FrameBuffer rows;
    for (const char* name : channelNames) {
      rows.insert(name, Imf::Slice::Make(type_, values++, {0, file_->currentScanLine()}, width,
                                         count, 4 * sizeof(Channel)));
    }
    file_->setFrameBuffer(rows);
    file_->writePixels(count);
  }

  Imf::PixelType type_;
  Imf::StdOFStream stream_;
  std::unique_ptr<Imf::OutputFile> file_;
};

}  // namespace

std::unique_ptr<RowWriter> makeExrWriter(std::ofstream& to, const RowFormat& format) {
  return std::make_unique<ExrWriter>(to, format);
}

}  // namespace spindrift
