#include "sim/frames.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace spindrift {

std::int64_t FrameRate::frameAt(double time) const { return std::llround(time * perSecond()); }

TickTime FrameRate::timeOf(std::int64_t frame, std::int64_t tickRate) const {
  // Splitting off whole periods first keeps the product in range.
  const std::int64_t ticksPerPeriod = seconds * tickRate;
  const std::int64_t rest = frame % frames * ticksPerPeriod;
  return {frame / frames * ticksPerPeriod + rest / frames, real(rest % frames) / real(frames)};
}

bool FrameRate::shows(std::int64_t tick, std::int64_t tickRate) const {
  const std::int64_t ticksPerPeriod = seconds * tickRate;
  const std::int64_t within = (tick % ticksPerPeriod + ticksPerPeriod) % ticksPerPeriod;
  const std::int64_t nextFrame = (within * frames + ticksPerPeriod - 1) / ticksPerPeriod;
  return timeOf(nextFrame, tickRate).tick == within;
}

std::optional<FrameRate> parseFrameRate(std::string_view text) {
  const std::size_t slash = text.find('/');
  const double top = parseNumber(text.substr(0, slash)).value_or(0);
  const double bottom =
      slash == std::string_view::npos ? 1 : parseNumber(text.substr(slash + 1)).value_or(0);
  const double rate = bottom > 0 ? top / bottom : 0;
  if (rate < minFrameRate || rate > maxFrameRate) {
    return std::nullopt;
  }
  const std::int64_t nominal = std::llround(rate * 1.001);
  if (nominal >= 24 && nominal <= 240 && std::abs(rate - real(nominal) / 1.001) < 0.005) {
    return FrameRate{nominal * 1000, 1001};
  }
  const std::int64_t seconds =
      bottom == std::floor(bottom) && bottom <= 1000 ? std::llround(bottom) * 1000 : 1000;
  const std::int64_t frames = std::llround(rate * real(seconds));
  const std::int64_t common = std::gcd(frames, seconds);
  return FrameRate{frames / common, seconds / common};
}

FrameRate frameRateOf(const Footage& footage) {
  return parseFrameRate(fmt::format("{:.3f}", footage.rate)).value();
}

}  // namespace spindrift
