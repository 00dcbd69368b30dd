#include "live/live_time_map.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace spindrift {

LiveTimeMap::LiveTimeMap(std::shared_ptr<const AudioCapture> capture,
                         std::shared_ptr<const ControllerState> controllers)
    : capture_(std::move(capture)), controllers_(std::move(controllers)) {
  latch(0);
}

void LiveTimeMap::latch(double seconds) {
  const Times now{seconds, capture_ ? capture_->history().end() : 0, controllers_->now()};
  const std::scoped_lock held(lock_);
  while (!latched_.empty() && latched_.back().scene >= seconds) {
    latched_.pop_back();
  }
  latched_.push_back(now);
  while (latched_.front().scene < seconds - liveMemorySeconds) {
    latched_.pop_front();
  }
}

LiveTimeMap::Times LiveTimeMap::timesAt(double seconds) const {
  const std::scoped_lock held(lock_);
  const auto next = std::ranges::partition_point(
      latched_, [&](const Times& times) { return times.scene < seconds - 1e-9; });
  if (next == latched_.end()) {
    return latched_.back();
  }
  if (next == latched_.begin() || next->scene < seconds + 1e-9) {
    return *next;
  }
  const Times& last = *std::prev(next);
  const double share = (seconds - last.scene) / (next->scene - last.scene);
  return {seconds, std::lerp(last.capture, next->capture, share),
          std::lerp(last.controllers, next->controllers, share)};
}

double LiveTimeMap::valueOf(const Signal& signal, const Meter& meter, double seconds) const {
  const Times times = timesAt(seconds);
  // Looking just before the frame's time avoids interpolating with a frame that has not arrived.
  return isControl(signal.kind) ? controllers_->valueOf(signal, times.controllers)
         : capture_             ? capture_->history().valueOf(signal, meter, times.capture - 1e-7)
                                : 0;
}

std::int64_t LiveTimeMap::countOf(SignalKind kind, const Meter& meter, double apart,
                                  double seconds) const {
  return capture_ ? capture_->history().countOf(kind, meter, apart, captureTimeAt(seconds)) : 0;
}

std::uint64_t LiveTimeMap::revisionAt(double seconds) const {
  return std::bit_cast<std::uint64_t>(timesAt(seconds).controllers);
}

}  // namespace spindrift
