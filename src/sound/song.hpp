#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "base/progress.hpp"
#include "sound/analysis_cache.hpp"
#include "sound/spectrum_history.hpp"

namespace spindrift {

constexpr double maxSongSeconds = 4 * 3600;
constexpr std::array<std::string_view, 10> songExtensions{".mp3", ".flac", ".ogg", ".oga", ".opus",
                                                          ".wav", ".m4a",  ".aac", ".aif", ".aiff"};

/// Whether beats are found using the whole song, or predicted as they are for live input.
enum class BeatTracking { offline, live };

class Song {
 public:
  /// Throws an InputError if the file has no sound, or is longer than maxSongSeconds.
  Song(const std::filesystem::path& file, BeatTracking tracking, const Progress& progress = {});

  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] const SpectrumHistory& history() const { return history_; }
  /// Beats and onsets are times in seconds.
  [[nodiscard]] const std::vector<double>& beats() const { return beats_; }
  [[nodiscard]] std::vector<double> onsets() const;
  /// Beats a minute, or 0 if the song has no beat.
  [[nodiscard]] double tempo() const { return tempo_; }
  /// The peak amplitude between two times.
  [[nodiscard]] double peakBetween(double from, double to) const;
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  SongAnalysis analyse(const std::filesystem::path& file, BeatTracking tracking,
                       const Progress& progress);
  std::deque<SpectrumFrame> decode(const std::filesystem::path& file, const Progress& progress);

  double seconds_ = 0;
  double tempo_ = 0;
  SpectrumHistory history_;
  std::vector<double> beats_;
  std::vector<Loudness> peaks_;
  std::vector<std::string> warnings_;
};

/// Analyses a song, or shares the earlier result if that is still in use and the file is unchanged.
std::shared_ptr<const Song> songIn(const std::filesystem::path& file,
                                   const Progress& progress = {});

}  // namespace spindrift
