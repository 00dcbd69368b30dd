#include "sound/tempo.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {

namespace {

constexpr double slowest = 55;
constexpr double fastest = 210;

/// Listeners tap at about two beats a second, even if the music also repeats at multiples of that.
float preferenceFor(int tempo) {
  constexpr double usual = 115;
  constexpr double deviation = 0.8;
  const double octaves = std::log2(60 * spectrumFrameRate / periodOfTempo(tempo) / usual);
  return static_cast<float>(std::exp(-octaves * octaves / (2 * deviation * deviation)));
}

}  // namespace

double RunningRms::next(double value) {
  constexpr double kept = 0.998;
  power_ = power_ * kept + value * value;
  weight_ = weight_ * kept + 1;
  return std::sqrt(power_ / weight_ + floor_);
}

// The middle counts most, because bass notes and hi-hats often fall between beats.
Accent::Accent()
    : ranges_{{{Novelty(bandsBetween(0, 200), 30), 1},
               {Novelty(bandsBetween(200, 3000), 30), 2},
               {Novelty(bandsBetween(3000, analysisRate), 30), 1}}} {}

double Accent::next(const SpectrumFrame& frame) {
  constexpr double faint = 0.25;
  double sum = 0;
  for (Range& range : ranges_) {
    const double novelty = range.novelty.next(frame);
    sum += range.weight * novelty / range.rms.next(novelty);
  }
  // The logarithm lets a stroke on every beat outweigh a few loud ones between the beats.
  const double compressed = std::log1p(sum);
  const double accent = compressed / (3 * rms_.next(compressed));
  clear_ = gate_.next(frame) && accent > faint;
  return accent;
}

double periodOfTempo(int tempo) {
  return 60 * spectrumFrameRate / slowest * std::pow(slowest / fastest, tempo / (tempoCount - 1.0));
}

bool isConfident(double salience) { return salience > 0.06; }

void Periodicity::add(double accent) {
  last_ += (accent - last_) * 0.5;
  seen_ = std::min<double>(seen_ + 1, spectrumFrameRate);
  mean_ += (last_ - mean_) / seen_;
  std::shift_right(recent_.begin(), recent_.end(), 1);
  // The thresholds keep silence from decaying into denormals, which are slow.
  recent_[0] = std::abs(last_ - mean_) > 1e-6 ? static_cast<float>(last_ - mean_) : 0;
  for (int lag = 0; lag < lags; ++lag) {
    products_[lag] = (products_[lag] + 1e-12F) * kept_ + recent_[0] * recent_[lag];
  }
}

void Periodicity::forget() { std::fill(products_.begin() + 1, products_.end(), 0.0F); }

Salience Periodicity::salience() const {
  const auto at = [&](double lag) {
    const auto whole = static_cast<int>(lag);
    return std::lerp(double{products_[whole]}, double{products_[whole + 1]}, lag - whole);
  };
  // This keeps the salience low until a few hits have been heard.
  constexpr double regularizer = 3;
  Salience salience{};
  for (int tempo = 0; tempo < tempoCount; ++tempo) {
    const double period = periodOfTempo(tempo);
    const double sum =
        at(period) + at(2 * period) + 0.7 * at(3 * period) + at(4 * period) + 0.3 * at(period / 2);
    salience[tempo] = static_cast<float>(sum / 4 / (products_[0] + regularizer));
  }
  return salience;
}

std::array<std::uint8_t, tempoCount> TempoPath::add(const Salience& salience) {
  const float stepCost = inertia_ / 20;
  const int leader = best();
  std::array<std::uint8_t, tempoCount> predecessors{};
  Salience scores{};
  for (int tempo = 0; tempo < tempoCount; ++tempo) {
    int from = leader;
    float score = scores_[leader] - inertia_;
    for (int near = std::max(tempo - 1, 0); near <= std::min(tempo + 1, tempoCount - 1); ++near) {
      if (const float own = scores_[near] - (near == tempo ? 0 : stepCost); own > score) {
        from = near;
        score = own;
      }
    }
    predecessors[tempo] = static_cast<std::uint8_t>(from);
    scores[tempo] = score - scores_[leader] + salience[tempo] * preferenceFor(tempo);
  }
  scores_ = scores;
  return predecessors;
}

int TempoPath::best() const {
  return static_cast<int>(std::ranges::max_element(scores_) - scores_.begin());
}

}  // namespace spindrift
