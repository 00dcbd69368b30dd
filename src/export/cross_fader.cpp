#include "export/cross_fader.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "base/numbers.hpp"
#include "export/tone_mapping.hpp"
#include "scene/fields.hpp"

namespace spindrift {

namespace {

template <class Level>
void blend(Image& picture, const Image& other, double share) {
  const auto weight = static_cast<std::uint32_t>(std::lround(share * 0x10000));
  for (std::size_t at = 0; at < picture.bytes.size(); at += sizeof(Level)) {
    Level own = 0;
    Level theirs = 0;
    std::memcpy(&own, &picture.bytes[at], sizeof own);
    std::memcpy(&theirs, &other.bytes[at], sizeof theirs);
    if constexpr (std::is_integral_v<Level>) {
      own = static_cast<Level>((own * (0x10000 - weight) + theirs * weight + 0x8000) >> 16);
    } else {
      own = std::lerp(own, theirs, static_cast<float>(share));
    }
    std::memcpy(&picture.bytes[at], &own, sizeof own);
  }
}

}  // namespace

std::string CrossFader::noticeFor(const Scene& scene) {
  return fmt::format("{}, so the loop closes by a cross-fade over its last {:.3g} s",
                     hasFields(scene) ? "particles that act on each other never repeat"
                                      : "a parent, a child or a ribbon outlives the loop",
                     real(crossFadeTicksOf(scene)) / real(scene.tickRate));
}

CrossFader::CrossFader(const Simulation& first, const std::function<void(Simulation&)>& prepare)
    : length_(loopLengthOf(first.scene())),
      fade_(crossFadeTicksOf(first.scene())),
      backend_(first.backend().makeSibling()),
      leadIn_(*backend_, first.scene(), first.view()) {
  prepare(leadIn_);
}

TickTime CrossFader::wrapped(TickTime time) const {
  return {wrapTick(time.tick, length_), time.between};
}

bool CrossFader::approach(TickTime time) {
  return !fadesAt(time) || leadIn_.approachFrame({time.tick - length_, time.between}) == 0;
}

std::future<Image> CrossFader::blended(TickTime time, std::future<Image> frame) {
  if (!fadesAt(time)) {
    return frame;
  }
  leadIn_.show({time.tick - length_, time.between});
  const double progress = (real(time.tick - length_ + fade_) + time.between) / real(fade_);
  return std::async(
      std::launch::deferred,
      [share = progress * progress * (3 - 2 * progress)](std::future<Image> ending,
                                                         std::future<Image> beginning) {
        Image picture = ending.get();
        const auto blendLevels = picture.depth == 8    ? blend<std::uint8_t>
                                 : picture.depth == 16 ? blend<std::uint16_t>
                                                       : blend<float>;
        blendLevels(picture, beginning.get(), share);
        return picture;
      },
      std::move(frame), requestFrame(leadIn_));
}

}  // namespace spindrift
