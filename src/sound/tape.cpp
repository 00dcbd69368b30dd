#include "sound/tape.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

std::int64_t indexAt(double seconds) { return std::llround(std::floor(seconds * slicesPerSecond)); }

bool countsBeats(SignalKind kind) {
  return kind == SignalKind::beat || kind == SignalKind::bar || kind == SignalKind::phase;
}

}  // namespace

void Tape::add(const HeardSlice& slice) {
  const std::scoped_lock held(lock_);
  slices_.push_back(slice);
  ++end_;
  if (slices_.size() > room_) {
    slices_.pop_front();
  }
}

double Tape::end() const {
  const std::scoped_lock held(lock_);
  return static_cast<double>(end_ - 1) / slicesPerSecond;
}

HeardSlice Tape::sliceAt(double seconds) const {
  const std::scoped_lock held(lock_);
  const std::int64_t index = indexAt(seconds + 1e-6);
  return index >= first() && index < end_ ? slices_[index - first()] : HeardSlice();
}

/// A dragged slider asks for a new curve at every frame.
void Tape::makeRoomForACurve() const {
  constexpr std::size_t mostValues = 32 << 20;
  while (curves_.size() >= std::clamp<std::size_t>(mostValues / slices_.size(), 16, 256)) {
    curves_.erase(std::ranges::min_element(
        curves_, [](auto& a, auto& b) { return a.second.lastUse < b.second.lastUse; }));
  }
}

float Tape::lookUp(const Key& key, std::int64_t index) const {
  if (slices_.empty() || index < 0) {
    return 0;
  }
  const auto& [signal, meter, gap] = key;
  auto found = curves_.find(key);
  if (found == curves_.end()) {
    makeRoomForACurve();
    found = curves_.emplace(key, Curve{{signal, meter}}).first;
  }
  Curve& curve = found->second;
  curve.lastUse = ++uses_;
  if (curve.end < first()) {
    curve.end = first();
    curve.values.clear();
  }
  index = std::clamp(index, first(), end_ - 1);
  for (; curve.end <= index; ++curve.end) {
    const double value = curve.follower.next(slices_[curve.end - first()], curve.end);
    if (gap && curve.follower.struck() &&
        (!curve.lastCounted || curve.end - *curve.lastCounted >= *gap)) {
      ++curve.count;
      curve.lastCounted = curve.end;
    }
    curve.values.push_back(gap ? static_cast<float>(curve.count) : static_cast<float>(value));
    if (curve.values.size() > room_) {
      curve.values.pop_front();
    }
  }
  return *(curve.values.end() - (curve.end - index));
}

double Tape::valueOf(const Signal& signal, const Meter& meter, double seconds) const {
  if (isControl(signal.kind)) {
    return 0;
  }
  const std::scoped_lock held(lock_);
  const Key key{signal, countsBeats(signal.kind) ? meter : Meter(), std::nullopt};
  const std::int64_t index = indexAt(seconds);
  const double share = seconds * slicesPerSecond - static_cast<double>(index);
  const double before = lookUp(key, index);
  const double after = lookUp(key, index + 1);
  const bool wraps =
      (signal.kind == SignalKind::clock || signal.kind == SignalKind::phase) && after < before;
  const double value = before + (after + (wraps ? 1 : 0) - before) * share;
  return std::clamp(wraps && value >= 1 ? value - 1 : value, 0.0, 1.0);
}

std::int64_t Tape::countOf(SignalKind kind, const Meter& meter, double apart,
                           double seconds) const {
  const std::scoped_lock held(lock_);
  const std::int64_t gap = std::llround(std::ceil(apart * slicesPerSecond - 1e-6));
  return std::llround(
      lookUp({{kind}, countsBeats(kind) ? meter : Meter(), gap}, indexAt(seconds + 1e-6)));
}

}  // namespace spindrift
