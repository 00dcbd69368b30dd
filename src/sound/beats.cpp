#include "sound/beats.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"

namespace spindrift {

namespace {

constexpr int slicesPerTempo = 25;
constexpr int longestGap = 224;
/// The beat goes on through a rest of this many periods.
constexpr double longestRest = 4;
constexpr double faintAccent = 0.1;

/// How firmly a tracker keeps to its tempo, to even steps, and to its earlier beats.
struct Temper {
  float inertia;
  double tightness;
  double kept;
};
constexpr Temper live{2, 12, 0.9};
constexpr Temper inHindsight{6, 10, 0.95};

struct Forerunner {
  int gap = 0;
  float score = 0;
};

/// The likeliest beat before the slice that follows `scores`.
Forerunner forerunnerOf(std::span<const float> scores, double period, double tightness) {
  Forerunner best;
  const auto longest = static_cast<int>(std::min(period * 1.6, real(scores.size())));
  for (auto gap = static_cast<int>(period * 0.6); gap <= longest; ++gap) {
    const double stray = tightness * 2 * (gap - period) / (gap + period);
    const auto score = static_cast<float>(scores[scores.size() - gap] / (1 + stray * stray / 2));
    best = score > best.score ? Forerunner{gap, score} : best;
  }
  return best;
}

/// Each stretch's period and whether it has a beat, by the saliences before and after it.
struct Stretch {
  double period = 0;
  bool confident = false;
};

std::vector<Stretch> stretchesOf(const std::vector<float>& accents) {
  // A periodicity remembers some seconds, so it speaks of the time this many stretches ago.
  constexpr std::size_t delay = 12;
  Periodicity periodicity;
  TempoPath path(inHindsight.inertia);
  std::vector<Salience> saliences;
  std::vector<std::array<std::uint8_t, tempoCount>> forerunners;
  for (std::size_t i = 0; i < accents.size(); ++i) {
    periodicity.add(accents[i]);
    if (i % slicesPerTempo == 0) {
      saliences.push_back(periodicity.salience());
      forerunners.push_back(path.add(saliences.back()));
    }
  }
  std::vector<Stretch> stretches(saliences.size());
  int tempo = path.best();
  for (std::size_t i = saliences.size(); i-- > 0; tempo = forerunners[i][tempo]) {
    stretches[i] = {periodOfTempo(tempo), isConfident(saliences[i][tempo])};
  }
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const auto later = [&](std::size_t by) {
      return stretches[std::min(i + by, stretches.size() - 1)];
    };
    stretches[i] = {later(delay).period, later(delay).confident || later(2 * delay).confident};
  }
  return stretches;
}

}  // namespace

BeatFollower::BeatFollower() : path_(live.inertia), scores_(longestGap) {}

std::optional<Beat> BeatFollower::next(const Slice& slice) {
  const double accent = accent_.next(slice);
  periodicity_.add(accent);
  if (++now_ % slicesPerTempo == 0) {
    const Salience salience = periodicity_.salience();
    path_.add(salience);
    period_ = periodOfTempo(path_.best());
    confident_ = isConfident(salience[path_.best()]);
  }
  lastAccent_ = accent > faintAccent ? now_ : lastAccent_;
  const double score = accent + live.kept * forerunnerOf(scores_, period_, live.tightness).score;
  std::shift_left(scores_.begin(), scores_.end(), 1);
  scores_.back() = score > 1e-6 ? static_cast<float>(score) : 0;

  if (nextBeat_ <= lastBeat_ && real(now_ - lastBeat_) >= period_ / 2) {
    nextBeat_ = now_ + slicesToNextBeat();
  }
  if (now_ != nextBeat_) {
    return std::nullopt;
  }
  lastBeat_ = now_;
  const bool sounds = real(now_ - lastAccent_) < longestRest * period_;
  return confident_ && sounds ? std::optional(Beat{now_, period_}) : std::nullopt;
}

/// The scores run on for a period with no new accent, and the best of them wins.
int BeatFollower::slicesToNextBeat() const {
  const double expected = period_ - real(now_ - lastBeat_);
  std::vector<float> scores = scores_;
  Forerunner best{std::max(static_cast<int>(expected), 1), 0};
  for (int ahead = 1; ahead <= period_; ++ahead) {
    scores.push_back(forerunnerOf(scores, period_, live.tightness).score);
    const double stray = (ahead - expected) / period_;
    const auto score = static_cast<float>(scores.back() * (1 - 0.5 * stray * stray));
    best = score > best.score ? Forerunner{ahead, score} : best;
  }
  return std::max(best.gap - 1, 1);  // An accent is measured a little after it sounds.
}

std::vector<Beat> findBeats(const std::deque<Slice>& slices) {
  Accent accent;
  std::vector<float> accents;
  accents.reserve(slices.size());
  for (const Slice& slice : slices) {
    accents.push_back(static_cast<float>(accent.next(slice)));
  }
  const std::vector<Stretch> stretches = stretchesOf(accents);
  std::vector<float> scores;
  std::vector<std::uint8_t> gaps;
  for (std::size_t i = 0; i < accents.size(); ++i) {
    const double period = stretches[i / slicesPerTempo].period;
    const Forerunner forerunner = forerunnerOf(scores, period, inHindsight.tightness);
    scores.push_back(static_cast<float>(accents[i] + inHindsight.kept * forerunner.score + 1e-6));
    gaps.push_back(static_cast<std::uint8_t>(forerunner.gap));
  }
  std::vector<Beat> beats;
  if (accents.empty()) {
    return beats;
  }
  const auto count = static_cast<std::int64_t>(accents.size());
  const auto lastPeriod = std::min(static_cast<std::int64_t>(stretches.back().period), count);
  std::int64_t at = std::max_element(scores.end() - lastPeriod, scores.end()) - scores.begin();
  for (bool more = true; more; at -= gaps[at]) {
    const Stretch& stretch = stretches[at / slicesPerTempo];
    const auto soundsWithin = [&](double before, double after) {
      return std::any_of(accents.begin() + std::max<std::int64_t>(at - std::llround(before), 0),
                         accents.begin() + std::min<std::int64_t>(at + std::llround(after), count),
                         [](float value) { return value > faintAccent; });
    };
    const double rest = longestRest * stretch.period;
    if (stretch.confident && soundsWithin(rest, 5) && soundsWithin(5, rest)) {
      beats.push_back({at, stretch.period});
    }
    more = gaps[at] > 0;
  }
  std::ranges::reverse(beats);
  return beats;
}

}  // namespace spindrift
