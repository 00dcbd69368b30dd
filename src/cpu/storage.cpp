#include "cpu/storage.hpp"

#include <algorithm>

namespace spindrift::cpu {

void HostColumns::resize(std::uint32_t blocks) {
  memory_.resize(blocks * blockWords() * sizeof(std::uint32_t));
}

void HostColumns::read(std::uint32_t firstBlock, std::span<std::uint32_t> into) const {
  if (!into.empty()) {
    std::copy_n(words() + firstBlock * blockWords(), into.size(), into.begin());
  }
}

void HostColumns::write(std::uint32_t firstBlock, std::span<const std::uint32_t> from) {
  if (!from.empty()) {
    std::ranges::copy(from, words() + firstBlock * blockWords());
  }
}

HostCanvas::HostCanvas(Size extent, std::function<void()> beforeFreeing)
    : Canvas(extent), beforeFreeing_(std::move(beforeFreeing)) {
  const int stride = bandingOf(size).stride + canvasMargin;
  memory_.resize(sizeof(std::uint16_t) * (std::size_t{4} * stride * size.height + canvasMargin));
  planes = {memory_.as<std::uint16_t>() + canvasMargin, size.width, size.height, stride, 3};
}

HostGrid::HostGrid(Size extent) : Grid(extent) {
  const int stride = bandingOf(size).stride;
  memory_.resize(sizeof(float) * 3 * stride * size.height);
  planes = {memory_.as<float>(), size.width, size.height, stride, 3};
}

std::future<Image> HostPicture::request() {
  std::promise<Image> copy;
  copy.set_value(image);
  return copy.get_future();
}

}  // namespace spindrift::cpu
