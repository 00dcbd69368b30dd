#include "sound/song.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "sound/beats.hpp"
#include "sound/container.hpp"
#include "sound/decoder.hpp"
#include "sound/energy.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

/// Silent frames are appended to a song so that its signals decay to zero.
constexpr int framesAfterTheEnd = 20 * spectrumFrameRate;

void requireWithinLimit(const fs::path& file, double seconds) {
  if (seconds > maxSongSeconds) {
    throw InputError("{}: it is over the limit of {} hours", file.string(), maxSongSeconds / 3600);
  }
}

std::vector<Beat> trackBeatsLive(const std::deque<SpectrumFrame>& frames) {
  LiveBeatTracker tracker;
  std::vector<Beat> beats;
  for (const SpectrumFrame& frame : frames) {
    if (const std::optional<Beat> beat = tracker.next(frame)) {
      beats.push_back(*beat);
    }
  }
  return beats;
}

/// Averages the gaps near the median, which gives a resolution finer than one frame.
double tempoOf(const std::vector<double>& beats) {
  if (beats.size() < 2) {
    return 0;
  }
  std::vector<double> gaps(beats.size());
  std::adjacent_difference(beats.begin(), beats.end(), gaps.begin());
  gaps.erase(gaps.begin());
  std::ranges::sort(gaps);
  const double median = gaps[gaps.size() / 2];
  std::erase_if(gaps, [median](double gap) { return std::abs(gap / median - 1) > 0.1; });
  return 60 * real(gaps.size()) / std::accumulate(gaps.begin(), gaps.end(), 0.0);
}

bool isDamaged(const fs::path& file, const Process::ExitStatus& ending) {
  const auto complains = [&](const char* words) {
    return ending.messages.find(words) != std::string::npos;
  };
  const Completeness completeness = completenessOf(file);
  // ffmpeg calls the last packet of a streamed file corrupt, because it expected a full one.
  return !ending.succeeded || completeness == Completeness::cutShort ||
         (complains("corrupt") && completeness != Completeness::streamed) ||
         complains("Invalid data") || complains("duration do not match") ||
         complains("ended prematurely");
}

}  // namespace

std::deque<SpectrumFrame> Song::decode(const fs::path& file, const Progress& progress) {
  readStartOf(file, 1);
  const SongFormat format = probeSong(file);
  const double stated = format.seconds.value_or(0);
  requireWithinLimit(file, stated);
  Decoder decoder(file, analysisRate, format.channels);
  SpectrumAnalyzer analyzer(format.channels);
  std::deque<SpectrumFrame> frames;
  std::vector<float> buffer(analysisRate / 10 * static_cast<std::size_t>(format.channels));
  std::uint64_t samples = 0;
  for (std::span<float> piece; !(piece = decoder.read(buffer)).empty();) {
    std::ranges::copy(analyzer.take(piece), std::back_inserter(frames));
    samples += piece.size();
    seconds_ = real(samples) / format.channels / analysisRate;
    requireWithinLimit(file, seconds_);
    if (progress) {
      progress(stated > 0 ? std::min(seconds_ / stated, 1.0) : 0);
    }
  }
  const Process::ExitStatus ending = decoder.finish();
  if (frames.empty()) {
    throw InputError("{}: it holds no sound, or is cut short or damaged", file.string());
  }
  if (isDamaged(file, ending)) {
    warnings_.push_back(fmt::format("{} is cut short or damaged; {:.1f} s of it can be played",
                                    file.filename().string(), seconds_));
  }
  return frames;
}

SongAnalysis Song::analyse(const fs::path& file, BeatTracking tracking, const Progress& progress) {
  const bool offline = tracking == BeatTracking::offline;
  if (std::optional<SongAnalysis> cached = offline ? cachedAnalysisOf(file) : std::nullopt) {
    return std::move(*cached);
  }
  const std::deque<SpectrumFrame> frames = decode(file, progress);
  EnergyMeter energy(offline ? std::optional(EnergyMeter::peaksOf(frames)) : std::nullopt);
  SongAnalysis analysis{seconds_, vectorOf<AnalyzedFrame>(frames, [&](const SpectrumFrame& frame) {
                          return AnalyzedFrame{frame, 0, energy.next(frame)};
                        })};
  for (const Beat& beat : offline ? findBeats(frames) : trackBeatsLive(frames)) {
    analysis.frames.at(beat.at).beatPeriod = static_cast<std::uint8_t>(std::lround(beat.period));
  }
  // The warning about a damaged song must come each time.
  if (offline && warnings_.empty()) {
    cacheAnalysis(file, analysis);
  }
  return analysis;
}

Song::Song(const fs::path& file, BeatTracking tracking, const Progress& progress)
    : history_(SIZE_MAX) {
  const SongAnalysis analysis = analyse(file, tracking, progress);
  seconds_ = analysis.seconds;
  for (const AnalyzedFrame& frame : analysis.frames) {
    if (frame.beatPeriod > 0) {
      beats_.push_back(real(peaks_.size()) / spectrumFrameRate);
    }
    history_.add(frame);
    peaks_.push_back(frame.peak);
  }
  for (int i = 0; i < framesAfterTheEnd; ++i) {
    history_.add({});
  }
  tempo_ = tempoOf(beats_);
  if (peakBetween(0, seconds_) < 1e-4) {
    warnings_.push_back(file.filename().string() + " is silent");
  }
}

std::vector<double> Song::onsets() const {
  OnsetDetector detector({});
  std::vector<double> times;
  for (std::size_t index = 0; index < peaks_.size(); ++index) {
    if (const double time = real(index) / spectrumFrameRate;
        detector.next(history_.frameAt(time))) {
      times.push_back(time);
    }
  }
  return times;
}

double Song::peakBetween(double from, double to) const {
  const auto place = [&](double index) {
    return peaks_.begin() +
           static_cast<std::ptrdiff_t>(std::clamp(index, 0.0, real(peaks_.size())));
  };
  const auto first = place(std::floor(from * spectrumFrameRate));
  const auto end = place(std::floor(to * spectrumFrameRate) + 1);
  return first < end ? amplitudeOf(*std::max_element(first, end)) : 0;
}

std::shared_ptr<const Song> songIn(const fs::path& file, const Progress& progress) {
  static std::mutex lock;
  static std::map<std::pair<fs::path, fs::file_time_type>, std::weak_ptr<const Song>> known;
  std::error_code missing;
  const std::pair key(fs::absolute(file), fs::last_write_time(file, missing));
  if (const std::scoped_lock held(lock); known.contains(key)) {
    if (std::shared_ptr<const Song> song = known[key].lock()) {
      return song;
    }
  }
  auto song = std::make_shared<const Song>(file, BeatTracking::offline, progress);
  const std::scoped_lock held(lock);
  std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
  known[key] = song;
  return song;
}

}  // namespace spindrift
