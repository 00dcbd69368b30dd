#include "sound/sections.hpp"

#include <algorithm>
#include <cmath>
#include <valarray>

#include "base/numbers.hpp"

namespace spindrift {

namespace {

constexpr double shortestSection = 7;
constexpr double shortestEnd = 5;  ///< Of the first section and the last.
/// A boundary parts stretches whose bands differ by this many decibels, as a root mean square.
constexpr double leastChange = 3.2;
constexpr int bandsInGroup = 8;
constexpr int groups = bandCount / bandsInGroup;

/// The mean timbre of any stretch of a song, from running sums.
class Timbres {
 public:
  explicit Timbres(const Song& song) {
    // Levels this far below the loudest are not heard, and must not count as changes.
    const double floor = std::max(song.peakBetween(0, song.seconds()), 1e-3) * 1e-3;
    std::valarray<double> power(groups);
    sums_.emplace_back(groups);
    for (int index = 0; index < song.seconds() * spectrumFrameRate; ++index) {
      const AnalyzedFrame frame = song.history().frameAt(real(index) / spectrumFrameRate);
      for (int band = 0; band < bandCount; ++band) {
        power[band / bandsInGroup] += std::pow(amplitudeOf(frame.bands[band]), 2) / framesInStep;
      }
      if (index % framesInStep == framesInStep - 1) {
        sums_.emplace_back(sums_.back() + 10.0 * std::log10(power + floor * floor));
        power = 0;
      }
    }
  }

  /// How much the `span` seconds after a time differ from those before it.
  [[nodiscard]] double changeAt(double seconds, double span) const {
    const std::valarray<double> difference =
        meanOf(seconds, seconds + span) - meanOf(seconds - span, seconds);
    return std::sqrt((difference * difference).sum() / groups);
  }

 private:
  static constexpr int framesInStep = 5;

  [[nodiscard]] std::valarray<double> meanOf(double from, double to) const {
    const auto stepAt = [&](double seconds) {
      return std::clamp<std::int64_t>(std::llround(seconds * spectrumFrameRate / framesInStep), 0,
                                      std::ssize(sums_) - 1);
    };
    return (sums_[stepAt(to)] - sums_[stepAt(from)]) /
           std::max(real(stepAt(to) - stepAt(from)), 1.0);
  }

  std::vector<std::valarray<double>> sums_;
};

/// The beats, and regular times wherever there are none.
std::vector<double> gridOf(const Song& song) {
  std::vector<double> times;
  std::vector<double> beats = song.beats();
  beats.push_back(song.seconds());
  for (double last = 0; const double beat : beats) {
    for (int step = 1; last + step * 0.5 < beat - 1.5; ++step) {
      times.push_back(last + step * 0.5);
    }
    times.push_back(last = beat);
  }
  return times;
}

double meanEnergyOf(const Song& song, double from, double to) {
  constexpr int samples = 200;
  double sum = 0;
  for (int i = 0; i < samples; ++i) {
    sum += song.history().frameAt(std::lerp(from, to, (i + 0.5) / samples)).energy;
  }
  return sum / samples / 255;
}

struct Candidate {
  double at;
  double change;
};

/// The long comparison finds lasting changes. The one over a bar tells a step from a slow build-up,
/// and places it on its beat.
std::vector<Candidate> candidatesIn(const Song& song) {
  const Timbres timbres(song);
  const double bar = song.tempo() > 0 ? beatsPerBar * 60 / song.tempo() : 2;
  const double phrase = bar * std::max(std::round(8 / bar), 1.0);
  std::vector<Candidate> candidates;
  const auto add = [&](const std::vector<double>& times, double weight) {
    for (const double at : times) {
      if (std::min(at, song.seconds() - at) > shortestEnd) {
        candidates.push_back(
            {at, weight * std::sqrt(timbres.changeAt(at, phrase) * timbres.changeAt(at, bar))});
      }
    }
  };
  add(gridOf(song), 1);
  // The beats may have been heard wrongly, so a stroke that fits clearly better wins.
  add(song.onsets(), 0.92);
  std::ranges::stable_sort(candidates, {}, &Candidate::at);
  return candidates;
}

/// The strongest changes that are far enough apart, after 0.
std::vector<double> startsAmong(const std::vector<Candidate>& candidates) {
  std::vector<Candidate> peaks;
  for (auto each = candidates.begin(); each != candidates.end(); ++each) {
    const auto from = std::ranges::lower_bound(candidates, each->at - 2, {}, &Candidate::at);
    const auto to = std::ranges::lower_bound(candidates, each->at + 2, {}, &Candidate::at);
    if (each->change > leastChange &&
        std::ranges::max_element(from, to, {}, &Candidate::change) == each) {
      peaks.push_back(*each);
    }
  }
  std::ranges::stable_sort(peaks, std::greater(), &Candidate::change);
  std::vector<double> starts{0};
  for (const Candidate& peak : peaks) {
    if (std::none_of(starts.begin() + 1, starts.end(),
                     [&](double start) { return std::abs(start - peak.at) < shortestSection; })) {
      starts.push_back(peak.at);
    }
  }
  std::ranges::sort(starts);
  return starts;
}

}  // namespace

std::vector<SongSection> sectionsOf(const Song& song) {
  const std::vector<double> starts = startsAmong(candidatesIn(song));
  std::vector<SongSection> sections;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const double end = i + 1 < starts.size() ? starts[i + 1] : song.seconds();
    sections.push_back({starts[i], end, meanEnergyOf(song, starts[i], end)});
  }
  return sections;
}

}  // namespace spindrift
