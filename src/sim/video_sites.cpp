#include "sim/video_sites.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "sim/frames.hpp"

namespace spindrift {

namespace {

constexpr int longestSide = 480;
/// A pixel that changes by no more levels than this only shows noise, or compression.
constexpr int noise = 12;
/// Births are at their full rate once this share of the picture moves.
constexpr double busyShare = 0.02;

Resampling resamplingOf(const std::shared_ptr<const Footage>& video) {
  const FrameRate rate = frameRateOf(*video);
  return {video, shrunkToFit(video->size, longestSide), rate.frames, rate.seconds};
}

std::vector<std::uint16_t> changesBetween(const Image& before, const Image& now) {
  std::vector<std::uint16_t> weights(now.size.area());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    int change = 0;
    for (std::size_t at = 4 * i; at < 4 * i + 4; ++at) {
      change = std::max(change, std::abs(now.bytes[at] - before.bytes[at]));
    }
    weights[i] = std::max(change - noise, 0) * now.bytes[4 * i + 3];
  }
  return weights;
}

}  // namespace

VideoSites::VideoSites(const Emitter& emitter)
    : reader_(resamplingOf(emitter.image.video), FrameReader::Alpha::straight),
      density_(emitter.density),
      keyOut_(emitter.keyOut),
      colors_(emitter.colors) {}

Image VideoSites::imageAt(std::int64_t index) {
  return keyedOut(imageOf(*reader_.frameAt(index), reader_.resampling().size), keyOut_);
}

std::shared_ptr<const Sites> VideoSites::at(double seconds) {
  const std::int64_t index = reader_.resampling().frameAt(seconds);
  if (index == index_) {
    return sites_;
  }
  const bool byMotion = density_ == Density::motion;
  const Image before = !byMotion ? Image() : index == index_ + 1 ? image_ : imageAt(index - 1);
  image_ = imageAt(index);
  const std::vector<std::uint16_t> weights =
      byMotion ? changesBetween(before, image_) : weightsOf(image_, density_);
  Sites sites = sitesOf(image_, weights, SitePlacement::centred, mostSites);
  const double emitting = 1 - real(std::ranges::count(weights, 0)) / real(weights.size());
  sites.flow = byMotion ? std::min(emitting / busyShare, 1.0) : emitting > 0 ? 1 : 0;
  recolor(sites.colors, colors_);
  index_ = index;
  return sites_ = std::make_shared<const Sites>(std::move(sites));
}

double videoTimeOf(const Scene& scene, const Emitter& emitter, double seconds) {
  return seconds + (emitter.image == scene.backdrop.file ? scene.backdrop.start : 0);
}

}  // namespace spindrift
