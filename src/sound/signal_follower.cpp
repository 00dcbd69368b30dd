#include "sound/signal_follower.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

using enum SignalKind;

constexpr double frameSeconds = 1.0 / spectrumFrameRate;
/// Sound this far below the recent peak is leakage from other bands, and must not be normalised up.
constexpr double leakage = 4e-4;
/// Sound below this amplitude is as good as silent.
constexpr double faintest = 1e-4;

Bands bandsOf(const Signal& signal) {
  switch (signal.kind) {
    case bass:
    case bassHit: return bandsBetween(0, 150);
    case mid:
    case midHit: return bandsBetween(150, 4000);
    case treble:
    case trebleHit: return bandsBetween(4000, analysisRate);
    case band:
    case bandHit: return bandsBetween(signal.lowHertz, signal.highHertz);
    default: return {};
  }
}

}  // namespace

double smoothed(const Signal& signal, double value, double target, double seconds) {
  return target > value
             ? std::min(target, value + seconds / std::max(signal.attack, 1e-9))
             : target + (value - target) * std::exp(-seconds / std::max(signal.decay, 1e-9));
}

SignalFollower::SignalFollower(Signal signal, const Meter& meter)
    : signal_(std::move(signal)), meter_(meter), bands_(bandsOf(signal_)), gate_(bands_) {
  if (signal_.kind >= hit && signal_.kind <= bandHit) {
    onsets_.emplace(bands_);
  }
}

/// The gain is 0 for noise. The bands hold music if they have risen lately, or are loud, or are a
/// large part of a sound in which other bands have risen.
double SignalFollower::gain(const SpectrumFrame& frame, double amplitude) {
  constexpr double largePart = 0.04;
  gate_.next(frame);
  wholeGate_.next(frame);
  peak_ = std::max({peak_ * (1 - frameSeconds / 30), amplitudeOf(frame.peak), faintest});
  const auto above = [&](double knee) { return std::clamp(amplitude / knee - 1, 0.0, 1.0); };
  return std::max(
      {gate_.openness(), above(loudestNoise), wholeGate_.openness() * above(largePart * peak_)});
}

/// The level is relative to the peak of the last 30 seconds, so quiet passages stay quiet.
double SignalFollower::level(const SpectrumFrame& frame) {
  const double amplitude = amplitudeIn(frame, bands_);
  smooth_ += (amplitude - smooth_) * frameSeconds / 0.15;
  loudest_ = std::max({loudest_ * (1 - frameSeconds / 30), smooth_, faintest});
  return gain(frame, amplitude) * std::min(0.45 * (amplitude + smooth_) / loudest_, 1.0);
}

/// The level is relative to the band's recent mean, so a quiet song moves as much as a loud one.
double SignalFollower::bandLevel(const SpectrumFrame& frame) {
  constexpr double kept = 1 - frameSeconds / 4;
  const double amplitude = amplitudeIn(frame, bands_);
  usual_ = usual_ * kept + amplitude;
  weight_ = weight_ * kept + 1;
  loudest_ = std::max(loudest_ * kept, amplitude);
  const double passed = gain(frame, amplitude);
  const double floor = leakage * peak_;
  const double full = std::max({2.2 * usual_ / weight_, 0.8 * loudest_, 3 * floor});
  return passed * std::clamp((amplitude - floor) / full, 0.0, 1.0);
}

double SignalFollower::beatsUpTo(const AnalyzedFrame& frame, std::int64_t index) {
  if (meter_.tempo > 0) {
    const double seconds = (static_cast<double>(index) + 0.5) * frameSeconds;
    return (seconds - meter_.firstBeat) * meter_.tempo / 60 * meter_.scale;
  }
  shareOfBeat_ = std::min(shareOfBeat_ + beatsPerFrame_, 0.999);
  if (frame.beatPeriod > 0) {
    ++beats_;
    shareOfBeat_ = 0;
    beatsPerFrame_ = 1.0 / frame.beatPeriod;
  }
  return (beats_ + shareOfBeat_) * meter_.scale;
}

double SignalFollower::next(const AnalyzedFrame& frame, std::int64_t index) {
  const SignalKind kind = signal_.kind;
  if (kind == SignalKind::clock) {
    value_ += (clockPaceInSilence + 1.25 * level(frame)) * frameSeconds / signal_.period;
    return value_ -= std::floor(value_);
  }
  double target = 0;
  if (kind <= band) {
    target = kind == SignalKind::level ? level(frame) : bandLevel(frame);
  } else if (kind == energy) {
    target = gain(frame, amplitudeIn(frame, bands_)) * frame.energy / 255;
  } else if (onsets_) {
    triggered_ = onsets_->next(frame);
  } else {
    const double position = beatsUpTo(frame, index) / (kind == bar ? beatsPerBar : 1);
    const double before = position_.value_or(position - 1e-9 - meter_.tempo / 60 * frameSeconds);
    position_ = position;
    triggered_ = std::floor(position) > std::floor(before) && (meter_.tempo > 0 || beats_ >= 0);
    if (kind == phase) {
      return meter_.tempo > 0 || beats_ >= 0 ? position - std::floor(position) : 0;
    }
  }
  triggered_ =
      triggered_ && (!lastTrigger_ || static_cast<double>(index - *lastTrigger_) * frameSeconds >
                                          signal_.interval - 1e-6);
  lastTrigger_ = triggered_ ? index : lastTrigger_;
  // A hit or beat lasts one frame, but the signal must keep rising until it reaches 1.
  rising_ = triggered_ || (rising_ && value_ < 1);
  value_ = smoothed(signal_, value_, rising_ ? 1 : target, frameSeconds);
  return value_ = value_ > 1e-6 ? value_ : 0;
}

}  // namespace spindrift
