#include "scene/animation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace spindrift {

namespace {

double eased(Ease ease, double t) {
  switch (ease) {
    case Ease::curve:
    case Ease::smooth: return t * t * (3 - 2 * t);
    case Ease::in: return t * t;
    case Ease::out: return t * (2 - t);
    case Ease::step: return 0;
    case Ease::linear: break;
  }
  return t;
}

double fractionOf(double x) { return x - std::floor(x); }

/// Every shape starts at 0 and rises, except that the square starts at 1.
double swing(WaveShape shape, double cycles) {
  switch (shape) {
    case WaveShape::triangle: return 1 - 4 * std::abs(fractionOf(cycles + 0.25) - 0.5);
    case WaveShape::square: return fractionOf(cycles) < 0.5 ? 1 : -1;
    case WaveShape::saw: return 2 * fractionOf(cycles + 0.5) - 1;
    case WaveShape::sine: break;
  }
  return std::sin(2 * std::numbers::pi * fractionOf(cycles));
}

/// The tangent of a curve at a key, by Fritsch and Butland's method, which never overshoots.
Value slopeAt(const std::vector<Key>& keys, std::size_t place) {
  Value slope{};
  if (place == 0 || place + 1 == keys.size()) {
    return slope;
  }
  const double before = keys[place].at - keys[place - 1].at;
  const double after = keys[place + 1].at - keys[place].at;
  for (int i = 0; i < Value::length() && before > 0 && after > 0; ++i) {
    const double into = (keys[place].value[i] - keys[place - 1].value[i]) / before;
    const double onward = (keys[place + 1].value[i] - keys[place].value[i]) / after;
    if (into * onward > 0) {
      slope[i] =
          3 * (before + after) / ((before + 2 * after) / into + (2 * before + after) / onward);
    }
  }
  return slope;
}

Value keyedValue(const Track& track, Moment moment) {
  const double length = track.keys.back().at;
  const double time =
      track.repeat && length > 0 ? fractionOf(cyclesAt(length, moment)) * length : moment.seconds;
  const auto next = std::ranges::upper_bound(track.keys, time, {}, &Key::at);
  if (next == track.keys.begin()) {
    return next->value;
  }
  const Key& last = *std::prev(next);
  if (next == track.keys.end()) {
    return last.value;
  }
  const double t = (time - last.at) / (next->at - last.at);
  const Value value = last.value + (next->value - last.value) * eased(next->ease, t);
  if (next->ease != Ease::curve) {
    return value;
  }
  const auto place = static_cast<std::size_t>(next - track.keys.begin());
  const Value tangents = slopeAt(track.keys, place - 1) * (1 - t) - slopeAt(track.keys, place) * t;
  return value + tangents * (t * (1 - t) * (next->at - last.at));
}

std::pair<double, double> boundsOf(const Track& track) {
  if (track.follow) {
    return std::minmax(track.value.x, track.follow->high.x);
  }
  if (track.keys.empty()) {
    const double swing = track.wave ? std::abs(track.wave->amplitude.x) : 0;
    return {track.value.x - swing, track.value.x + swing};
  }
  const auto [least, most] = std::ranges::minmax_element(
      track.keys, [](const Key& a, const Key& b) { return a.value.x < b.value.x; });
  return {least->value.x, most->value.x};
}

double signalAt(const Signal& signal, Moment moment) {
  const auto& [sound, controls, meter, start] = moment.sources;
  if (isControl(signal.kind)) {
    return controls != nullptr ? controls->valueOf(signal, meter, moment.seconds) : 0;
  }
  if (sound != nullptr) {
    return sound->valueOf(signal, meter, start + moment.seconds);
  }
  return signal.kind == SignalKind::clock
             ? fractionOf(cyclesAt(signal.period / clockPaceInSilence, moment))
             : 0;
}

}  // namespace

double cyclesAt(double period, Moment moment) {
  period = std::max(period, 1e-6);
  return moment.loop > 0 ? std::round(moment.loop / period) * moment.seconds / moment.loop
                         : moment.seconds / period;
}

Value valueAt(const Track& track, Moment moment) {
  if (track.follow) {
    return track.value +
           (track.follow->high - track.value) * signalAt(track.follow->signal, moment);
  }
  if (!track.keys.empty()) {
    return keyedValue(track, moment);
  }
  Value value = track.value;
  if (const auto& wave = track.wave) {
    for (int i = 0; i < Value::length(); ++i) {
      value[i] += wave->amplitude[i] *
                  swing(wave->shape, cyclesAt(wave->period[i], moment) + wave->phase[i] / 360);
    }
  }
  return value;
}

double troughOf(const Track& track) { return boundsOf(track).first; }

double peakOf(const Track& track) { return boundsOf(track).second; }

double peakOf(const Range& range) { return std::max(peakOf(range.min), peakOf(range.max)); }

double peakOf(const Gradient& gradient) {
  double peak = peakOf(gradient.stops.front().value);
  for (const GradientStop& stop : gradient.stops) {
    peak = std::max(peak, peakOf(stop.value));
  }
  return peak;
}

}  // namespace spindrift
