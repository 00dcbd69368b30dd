#include "sound/beats.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"

namespace spindrift {

namespace {

constexpr int framesPerTempo = 25;
constexpr int longestGap = 224;
/// Beats continue through a silence of up to this many periods.
constexpr double longestRest = 3;

/// The cost of changing tempo, the penalty for uneven beats, and the weight of earlier beats.
struct TrackerTuning {
  float inertia;
  double tightness;
  double kept;
};
constexpr TrackerTuning live{2, 8, 0.9};
constexpr TrackerTuning offline{6, 10, 0.95};

struct Predecessor {
  int gap = 0;
  float score = 0;
};

/// Finds the likeliest previous beat for the frame that follows `scores`.
Predecessor predecessorOf(std::span<const float> scores, double period, double tightness) {
  Predecessor best;
  const auto longest = static_cast<int>(std::min(period * 1.6, real(scores.size())));
  for (auto gap = static_cast<int>(period * 0.6); gap <= longest; ++gap) {
    const double deviation = tightness * 2 * (gap - period) / (gap + period);
    const auto score =
        static_cast<float>(scores[scores.size() - gap] / (1 + deviation * deviation / 2));
    best = score > best.score ? Predecessor{gap, score} : best;
  }
  return best;
}

/// The beat period over framesPerTempo frames, and whether they have a clear beat.
struct TempoSegment {
  double period = 0;
  bool confident = false;
};

std::vector<TempoSegment> segmentsOf(const std::vector<float>& accents) {
  // Periodicity averages over several seconds, so its result lags by about this many segments.
  constexpr std::size_t delay = 12;
  Periodicity periodicity;
  TempoPath path(offline.inertia);
  std::vector<Salience> saliences;
  std::vector<std::array<std::uint8_t, tempoCount>> predecessors;
  for (std::size_t i = 0; i < accents.size(); ++i) {
    periodicity.add(accents[i]);
    if (i % framesPerTempo == 0) {
      saliences.push_back(periodicity.salience());
      predecessors.push_back(path.add(saliences.back()));
    }
  }
  std::vector<TempoSegment> segments(saliences.size());
  int tempo = path.best();
  for (std::size_t i = saliences.size(); i-- > 0; tempo = predecessors[i][tempo]) {
    segments[i] = {periodOfTempo(tempo), isConfident(saliences[i][tempo])};
  }
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const auto later = [&](std::size_t by) {
      return segments[std::min(i + by, segments.size() - 1)];
    };
    segments[i] = {later(delay).period, later(delay).confident || later(2 * delay).confident};
  }
  return segments;
}

}  // namespace

LiveBeatTracker::LiveBeatTracker() : path_(live.inertia), scores_(longestGap) {}

std::optional<Beat> LiveBeatTracker::next(const SpectrumFrame& frame) {
  const double accent = accent_.next(frame);
  periodicity_.add(accent);
  latest_.add(accent);
  if (++now_ % framesPerTempo == 0) {
    updateTempo();
  }
  lastAccent_ = accent_.isClear() ? now_ : lastAccent_;
  const double score = accent + live.kept * predecessorOf(scores_, period_, live.tightness).score;
  std::shift_left(scores_.begin(), scores_.end(), 1);
  scores_.back() = score > 1e-6 ? static_cast<float>(score) : 0;

  if (nextBeat_ <= lastBeat_ && real(now_ - lastBeat_) >= period_ / 2) {
    nextBeat_ = now_ + framesToNextBeat();
  }
  if (now_ != nextBeat_) {
    return std::nullopt;
  }
  lastBeat_ = now_;
  const bool sounds = real(now_ - lastAccent_) < longestRest * period_;
  return confident_ && sounds ? std::optional(Beat{now_, period_}) : std::nullopt;
}

void LiveBeatTracker::updateTempo() {
  const Salience salience = periodicity_.salience();
  path_.add(salience);
  const int tempo = path_.best();
  period_ = periodOfTempo(tempo);
  // A strong beat would be remembered for many seconds of the applause or talk that follows it.
  const bool ended = salience[tempo] > 0.12 && latest_.salience()[tempo] < 0.3 * salience[tempo];
  if (ended) {
    periodicity_.forget();
  }
  confident_ = !ended && isConfident(salience[tempo]);
}

/// Extrapolates the scores for one period with no new accents, and picks the best frame.
int LiveBeatTracker::framesToNextBeat() const {
  const double expected = period_ - real(now_ - lastBeat_);
  std::vector<float> scores = scores_;
  Predecessor best{std::max(static_cast<int>(expected), 1), 0};
  for (int ahead = 1; ahead <= period_; ++ahead) {
    scores.push_back(predecessorOf(scores, period_, live.tightness).score);
    const double deviation = (ahead - expected) / period_;
    const auto score = static_cast<float>(scores.back() * (1 - 0.5 * deviation * deviation));
    best = score > best.score ? Predecessor{ahead, score} : best;
  }
  return std::max(best.gap - 1, 1);  // An accent is measured a little after it sounds.
}

std::vector<Beat> findBeats(const std::deque<SpectrumFrame>& frames) {
  Accent accent;
  std::vector<float> accents;
  std::vector<bool> clear;
  for (const SpectrumFrame& frame : frames) {
    accents.push_back(static_cast<float>(accent.next(frame)));
    clear.push_back(accent.isClear());
  }
  const std::vector<TempoSegment> segments = segmentsOf(accents);
  std::vector<float> scores;
  std::vector<std::uint8_t> gaps;
  for (std::size_t i = 0; i < accents.size(); ++i) {
    const double period = segments[i / framesPerTempo].period;
    const Predecessor predecessor = predecessorOf(scores, period, offline.tightness);
    scores.push_back(static_cast<float>(accents[i] + offline.kept * predecessor.score + 1e-6));
    gaps.push_back(static_cast<std::uint8_t>(predecessor.gap));
  }
  std::vector<Beat> beats;
  if (accents.empty()) {
    return beats;
  }
  const auto count = static_cast<std::int64_t>(accents.size());
  const auto lastPeriod = std::min(static_cast<std::int64_t>(segments.back().period), count);
  std::int64_t at = std::max_element(scores.end() - lastPeriod, scores.end()) - scores.begin();
  for (bool more = true; more; at -= gaps[at]) {
    const TempoSegment& segment = segments[at / framesPerTempo];
    const auto soundsBetween = [&](double from, double to) {
      const auto place = [&](double offset) {
        return clear.begin() + std::clamp<std::int64_t>(at + std::llround(offset), 0, count);
      };
      return std::find(place(from), place(to), true) != place(to);
    };
    const double rest = longestRest * segment.period;
    const double half = segment.period / 2;
    // A beat lies within the music, and one stroke alone is no music.
    if (segment.confident && soundsBetween(-rest, 5) && soundsBetween(-5, rest) &&
        (soundsBetween(-rest, -half) || soundsBetween(half, rest))) {
      beats.push_back({at, segment.period});
    }
    more = gaps[at] > 0;
  }
  std::ranges::reverse(beats);
  return beats;
}

}  // namespace spindrift
