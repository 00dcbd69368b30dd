#include "export/loop_warm_up.hpp"

#include <cstring>

namespace spindrift {

namespace {

constexpr std::int64_t mostPasses = 100;

/// Whether no channel differs by more than 1/255, in 8- or 16-bit images.
bool lookAlike(const Image& first, const Image& second) {
  const std::size_t width = first.depth / 8;
  for (std::size_t at = 0; at < first.bytes.size(); at += width) {
    const auto level = [&](const Image& image) {
      std::uint16_t deep = image.bytes[at] * 257;
      std::memcpy(&deep, &image.bytes[at], width == 2 ? 2 : 0);
      return deep;
    };
    if (std::abs(level(first) - level(second)) > 257) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<LoopWarmUp::Seam> LoopWarmUp::advance() {
  const std::int64_t tick = passes_ * loopTicksOf(simulation_.scene());
  if (simulation_.approach(tick) > 0) {
    return std::nullopt;
  }
  simulation_.finishPicture();
  const Image& end = simulation_.backend().picture();
  const bool closed = passes_ > 0 && lookAlike(start_, end);
  if (closed || passes_ == mostPasses) {
    return Seam{tick, closed};
  }
  start_ = end;
  ++passes_;
  return std::nullopt;
}

}  // namespace spindrift
