#include "sound/spectrum_history.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

std::int64_t indexAt(double seconds) {
  return std::llround(std::floor(seconds * spectrumFrameRate));
}

bool countsBeats(SignalKind kind) {
  return kind == SignalKind::beat || kind == SignalKind::bar || kind == SignalKind::phase;
}

}  // namespace

void SpectrumHistory::add(const AnalyzedFrame& frame) {
  const std::scoped_lock held(lock_);
  frames_.push_back(frame);
  ++end_;
  if (frames_.size() > capacity_) {
    frames_.pop_front();
  }
}

double SpectrumHistory::end() const {
  const std::shared_lock held(lock_);
  return static_cast<double>(end_ - 1) / spectrumFrameRate;
}

AnalyzedFrame SpectrumHistory::frameAt(double seconds) const {
  const std::shared_lock held(lock_);
  const std::int64_t index = indexAt(seconds + 1e-6);
  return index >= first() && index < end_ ? frames_[index - first()] : AnalyzedFrame();
}

/// Evicts the least recently used curves, as dragging a slider creates a new one at every frame.
std::shared_ptr<SpectrumHistory::Curve> SpectrumHistory::curveFor(const Key& key) const {
  constexpr std::size_t mostValues = 16 << 20;
  const std::scoped_lock held(curvesLock_);
  while (!curves_.contains(key) &&
         curves_.size() >= std::clamp<std::size_t>(mostValues / frames_.size(), 40, 256)) {
    curves_.erase(std::ranges::min_element(
        curves_, [](auto& a, auto& b) { return a.second->lastUse < b.second->lastUse; }));
  }
  std::shared_ptr<Curve>& curve = curves_[key];
  curve = curve ? curve : std::make_shared<Curve>(std::get<Signal>(key), std::get<Meter>(key));
  curve->lastUse = ++uses_;
  return curve;
}

float SpectrumHistory::lookUp(const Key& key, std::int64_t index) const {
  if (frames_.empty() || index < 0) {
    return 0;
  }
  const std::optional<std::int64_t>& gap = std::get<2>(key);
  const std::shared_ptr<Curve> shared = curveFor(key);
  Curve& curve = *shared;
  const std::scoped_lock held(curve.lock);
  if (curve.end < first()) {
    curve.end = first();
    curve.values.clear();
  }
  index = std::clamp(index, first(), end_ - 1);
  for (; curve.end <= index; ++curve.end) {
    const double value = curve.follower.next(frames_[curve.end - first()], curve.end);
    if (gap && curve.follower.triggered() &&
        (!curve.lastCounted || curve.end - *curve.lastCounted >= *gap)) {
      ++curve.count;
      curve.lastCounted = curve.end;
    }
    curve.values.push_back(gap ? static_cast<float>(curve.count) : static_cast<float>(value));
    if (curve.values.size() > capacity_) {
      curve.values.pop_front();
    }
  }
  return *(curve.values.end() - (curve.end - index));
}

double SpectrumHistory::valueOf(const Signal& signal, const Meter& meter, double seconds) const {
  if (isControl(signal.kind)) {
    return 0;
  }
  const std::shared_lock held(lock_);
  const Key key{signal, countsBeats(signal.kind) ? meter : Meter(), std::nullopt};
  const std::int64_t index = indexAt(seconds);
  const double share = seconds * spectrumFrameRate - static_cast<double>(index);
  const double before = lookUp(key, index);
  const double after = lookUp(key, index + 1);
  const bool wraps =
      (signal.kind == SignalKind::clock || signal.kind == SignalKind::phase) && after < before;
  const double value = before + (after + (wraps ? 1 : 0) - before) * share;
  return std::clamp(wraps && value >= 1 ? value - 1 : value, 0.0, 1.0);
}

std::int64_t SpectrumHistory::countOf(SignalKind kind, const Meter& meter, double apart,
                                      double seconds) const {
  const std::shared_lock held(lock_);
  const std::int64_t gap = std::llround(std::ceil(apart * spectrumFrameRate - 1e-6));
  return std::llround(
      lookUp({{kind}, countsBeats(kind) ? meter : Meter(), gap}, indexAt(seconds + 1e-6)));
}

}  // namespace spindrift
