#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "base/process.hpp"
#include "live/sound_stream.hpp"
#include "sound/beats.hpp"
#include "sound/energy.hpp"
#include "sound/spectrum_history.hpp"

namespace spindrift {

/// How long live sound and controller input are kept for replays.
constexpr int liveMemorySeconds = 300;

/// Measures a gap in which no samples arrive, as happens on Windows whenever nothing plays. Once
/// the gap is too long to be a late packet, it is filled with silence at the clock's pace.
class SilenceFiller {
 public:
  /// Extends the gap by `seconds`, and returns the seconds of silence to insert.
  double silenceAfter(double seconds, bool streamIsOpen);

 private:
  double pending_ = 0;
  bool filling_ = false;
};

/// Captures sound on its own thread. Without a device it records silence, and keeps retrying.
class AudioCapture {
 public:
  /// With no `use` it opens no device, and only keeps time for a tapped tempo.
  explicit AudioCapture(std::optional<SoundUse> use);

  [[nodiscard]] std::optional<SoundUse> use() const { return use_; }
  [[nodiscard]] const SpectrumHistory& history() const { return history_; }
  /// Beats a minute, or 0 if there has been no recent beat.
  [[nodiscard]] double tempo() const { return tempo_; }
  /// Why capture is failing. Empty while it works.
  [[nodiscard]] std::string error() const;

  /// Starts recording to a FLAC file, which stays playable even if the program crashes. Returns the
  /// time in history() at which the recording starts.
  double startRecording(const std::filesystem::path& file);
  /// Hands over the recording's ffmpeg, so that another can start before this one has finished.
  std::unique_ptr<Process> stopRecording();

 private:
  void listen(const std::stop_token& stop);
  void analyze(std::span<const float> samples);
  void setError(std::string error);

  std::optional<SoundUse> use_;
  SpectrumHistory history_{std::size_t{liveMemorySeconds} * spectrumFrameRate};
  std::vector<float> pending_;  ///< Samples that wait for the next ones, to halve their rate.
  SpectrumAnalyzer analyzer_{streamChannels};
  LiveBeatTracker beats_;
  EnergyMeter energy_;
  int sinceBeat_ = 0;
  std::atomic<double> tempo_ = 0;
  mutable std::mutex errorLock_;
  std::string error_;
  std::mutex lock_;  ///< Keeps the recording in step with the history. Writes to ffmpeg hold it.
  std::unique_ptr<Process> recording_;
  std::jthread thread_;
};

/// Waits until a stopped recording's file is whole.
void finishRecording(Process* recording);

}  // namespace spindrift
