#include "live/feed.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace spindrift {

Feed::Feed(std::shared_ptr<const Ear> ear, std::shared_ptr<const Desk> desk)
    : ear_(std::move(ear)), desk_(std::move(desk)) {
  latch(0);
}

void Feed::latch(double seconds) {
  const Times now{seconds, ear_ ? ear_->tape().end() : 0, desk_->now()};
  const std::scoped_lock held(lock_);
  while (!latched_.empty() && latched_.back().scene >= seconds) {
    latched_.pop_back();
  }
  latched_.push_back(now);
  while (latched_.front().scene < seconds - liveMemorySeconds) {
    latched_.pop_front();
  }
}

Feed::Times Feed::timesAt(double seconds) const {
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
  return {seconds, std::lerp(last.heard, next->heard, share),
          std::lerp(last.played, next->played, share)};
}

double Feed::valueOf(const Signal& signal, const Meter& meter, double seconds) const {
  const Times times = timesAt(seconds);
  // At a slice's own time the tape would weigh in the next, which is yet to be heard.
  return isControl(signal.kind) ? desk_->valueOf(signal, times.played)
         : ear_                 ? ear_->tape().valueOf(signal, meter, times.heard - 1e-7)
                                : 0;
}

std::int64_t Feed::countOf(SignalKind kind, const Meter& meter, double apart,
                           double seconds) const {
  return ear_ ? ear_->tape().countOf(kind, meter, apart, heardAt(seconds)) : 0;
}

std::uint64_t Feed::stampAt(double seconds) const {
  return std::bit_cast<std::uint64_t>(timesAt(seconds).played);
}

}  // namespace spindrift
