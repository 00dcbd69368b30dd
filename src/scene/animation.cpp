#include "scene/animation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace spindrift {

namespace {

template <class T>
T cubicBezier(const T& from, const T& leaving, const T& arriving, const T& to, double s) {
  const double r = 1 - s;
  return from * (r * r * r) + leaving * (3 * r * r * s) + arriving * (3 * r * s * s) +
         to * (s * s * s);
}

/// The curve's time never falls, so bisection finds the point at `t`.
double bezierEase(const BezierHandles& handles, double t) {
  constexpr int halvings = 40;
  double s = 0;
  double step = 0.5;
  for (int i = 0; i < halvings; ++i, step /= 2) {
    s += cubicBezier<double>(0, handles.leaving.x, handles.arriving.x, 1, s + step) <= t ? step : 0;
  }
  return cubicBezier<double>(0, handles.leaving.y, handles.arriving.y, 1, s);
}

/// An ease that overshoots leaves the path along the line between the two keys. Handles have no z,
/// so depth changes evenly.
Value alongPath(const Value& from, const Key& key, double share) {
  const double s = std::clamp(share, 0.0, 1.0);
  const double third = (key.value.z - from.z) / 3;
  return cubicBezier(from, from + Value(key.path->leaving, third, 0),
                     key.value + Value(key.path->arriving, -third, 0), key.value, s) +
         (key.value - from) * (share - s);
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
  if (next->path) {
    return alongPath(last.value, *next, easedShare(*next, t));
  }
  const Value value = last.value + (next->value - last.value) * easedShare(*next, t);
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
  double least = track.keys.front().value.x;
  double most = least;
  for (std::size_t i = 1; i < track.keys.size(); ++i) {
    const double from = track.keys[i - 1].value.x;
    const Key& key = track.keys[i];
    // A Bézier curve stays within the range of its control points.
    const auto reached = [&](double share) {
      return key.ease == Ease::bezier ? from + (key.value.x - from) * share : from;
    };
    const auto [low, high] =
        std::minmax({key.value.x, reached(key.handles.leaving.y), reached(key.handles.arriving.y)});
    least = std::min(least, low);
    most = std::max(most, high);
  }
  return {least, most};
}

double signalAt(const Signal& signal, Moment moment) {
  const auto& [sound, controls, meter, start, warp] = moment.sources;
  if (isControl(signal.kind)) {
    return controls != nullptr ? controls->valueOf(signal, meter, moment.seconds) : 0;
  }
  if (sound != nullptr) {
    return sound->valueOf(signal, meter, moment.sources.soundTimeAt(moment.seconds));
  }
  return signal.kind == SignalKind::clock
             ? fractionOf(cyclesAt(signal.period / clockPaceInSilence, moment))
             : 0;
}

}  // namespace

double easedShare(const Key& key, double t) {
  switch (key.ease) {
    // A path's handles take the place of a curve's tangents.
    case Ease::curve: return key.path ? t : t * t * (3 - 2 * t);
    case Ease::smooth: return t * t * (3 - 2 * t);
    case Ease::in: return t * t;
    case Ease::out: return t * (2 - t);
    case Ease::step: return 0;
    case Ease::bezier: return bezierEase(key.handles, t);
    case Ease::linear: break;
  }
  return t;
}

BezierHandles easeHandlesOf(const std::vector<Key>& keys, std::size_t place, int component) {
  const Key& key = keys[place];
  const auto withSlopes = [](double first, double last) {
    return BezierHandles{{1.0 / 3, first / 3}, {2.0 / 3, 1 - last / 3}};
  };
  const double change = key.value[component] - keys[place - 1].value[component];
  const double scale = change != 0 ? (key.at - keys[place - 1].at) / change : 0;
  switch (key.ease) {
    case Ease::curve:
      return key.path ? withSlopes(1, 1)
                      : withSlopes(slopeAt(keys, place - 1)[component] * scale,
                                   slopeAt(keys, place)[component] * scale);
    case Ease::linear: return withSlopes(1, 1);
    case Ease::smooth: return withSlopes(0, 0);
    case Ease::in: return withSlopes(0, 2);
    case Ease::out: return withSlopes(2, 0);
    default: return key.handles;
  }
}

BezierHandles pathHandlesOf(const std::vector<Key>& keys, std::size_t place) {
  const Key& key = keys[place];
  const double third = (key.at - keys[place - 1].at) / 3;
  const Value chord = key.value - keys[place - 1].value;
  return key.path.value_or(key.ease == Ease::curve ? BezierHandles{slopeAt(keys, place - 1) * third,
                                                                   -slopeAt(keys, place) * third}
                                                   : BezierHandles{chord / 3.0, -chord / 3.0});
}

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
