#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "base/process.hpp"
#include "live/sound_stream.hpp"
#include "sound/beats.hpp"
#include "sound/spectrum_history.hpp"

namespace spindrift {

/// How long what is heard and played live stays, for replays.
constexpr int liveMemorySeconds = 300;

/// A time in which no sound arrives, as on Windows whenever nothing plays. Once that cannot be a
/// late packet, the clock stands in for the stream.
class SilenceFiller {
 public:
  /// How many seconds of silence to hear, now that the gap has grown by this many.
  double silenceAfter(double seconds, bool streamIsOpen);

 private:
  double owed_ = 0;
  bool dry_ = false;
};

/// Listens on a thread of its own. Without a device it hears silence, and keeps trying for one.
class AudioCapture {
 public:
  /// With no use it opens nothing, and only keeps time for a tapped tempo.
  explicit AudioCapture(std::optional<SoundUse> use);

  [[nodiscard]] std::optional<SoundUse> use() const { return use_; }
  [[nodiscard]] const SpectrumHistory& history() const { return history_; }
  /// Beats a minute, or 0 if there has been no beat of late.
  [[nodiscard]] double tempo() const { return tempo_; }
  /// Why it hears nothing; empty if it does hear.
  [[nodiscard]] std::string error() const;

  /// Writes what it hears from now on to a FLAC file, which can be played even if the program
  /// dies meanwhile. Returns the history's time at its start.
  double startRecording(const std::filesystem::path& file);
  void finishRecording();

 private:
  void listen(const std::stop_token& stop);
  void analyze(std::span<const float> samples);
  void setError(std::string error);

  std::optional<SoundUse> use_;
  SpectrumHistory history_{std::size_t{liveMemorySeconds} * spectrumFrameRate};
  std::vector<float> mono_;
  SpectrumAnalyzer analyzer_;
  LiveBeatTracker beats_;
  int sinceBeat_ = 0;
  std::atomic<double> tempo_ = 0;
  mutable std::mutex errorLock_;
  std::string error_;
  std::mutex lock_;  ///< Keeps a recording in step with the history, and may wait for ffmpeg.
  std::unique_ptr<Process> recording_;
  std::jthread thread_;
};

}  // namespace spindrift
