#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "base/process.hpp"
#include "live/sound_stream.hpp"
#include "sound/beats.hpp"
#include "sound/tape.hpp"

namespace spindrift {

/// How long what is heard and played live stays, for replays.
constexpr int liveMemorySeconds = 300;

/// A time in which no sound arrives, as on Windows whenever nothing plays. Once that cannot be a
/// late packet, the clock stands in for the stream.
class SoundGap {
 public:
  /// How many seconds of silence to hear, now that the gap has grown by this many.
  double silenceAfter(double seconds, bool streamIsOpen);

 private:
  double owed_ = 0;
  bool dry_ = false;
};

/// Listens on a thread of its own. Without a device it hears silence, and keeps trying for one.
class Ear {
 public:
  /// With no use it opens nothing, and only keeps time for a tapped tempo.
  explicit Ear(std::optional<SoundUse> use);

  [[nodiscard]] std::optional<SoundUse> use() const { return use_; }
  [[nodiscard]] const Tape& tape() const { return tape_; }
  /// Beats a minute, or 0 if there has been no beat of late.
  [[nodiscard]] double tempo() const { return tempo_; }
  /// Why it hears nothing; empty if it does hear.
  [[nodiscard]] std::string trouble() const;

  /// Writes what it hears from now on to a FLAC file, which can be played even if the program
  /// dies meanwhile. Returns the tape's time at its start.
  double startRecording(const std::filesystem::path& file);
  void finishRecording();

 private:
  void listen(const std::stop_token& stop);
  void hear(std::span<const float> samples);
  void setTrouble(std::string trouble);

  std::optional<SoundUse> use_;
  Tape tape_{std::size_t{liveMemorySeconds} * slicesPerSecond};
  std::vector<float> mono_;
  Spectrometer spectrometer_;
  BeatFollower beats_;
  int sinceBeat_ = 0;
  std::atomic<double> tempo_ = 0;
  mutable std::mutex troubleLock_;
  std::string trouble_;
  std::mutex lock_;  ///< Keeps a recording in step with the tape, and may wait for ffmpeg.
  std::unique_ptr<Process> recording_;
  std::jthread thread_;
};

}  // namespace spindrift
