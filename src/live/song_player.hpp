#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <string>
#include <thread>

namespace spindrift {

/// Plays a song, starting at `from` seconds, until this object is destroyed.
class SongPlayer {
 public:
  SongPlayer(std::filesystem::path file, double from);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// The time in the song that is audible now. It keeps advancing after the song ends.
  [[nodiscard]] double position() const { return position_; }
  [[nodiscard]] bool hasStarted() const { return position_ > from_; }
  /// Why playback failed. Empty while it works.
  [[nodiscard]] std::string error() const;

 private:
  void play(const std::stop_token& stop);

  std::filesystem::path file_;
  double from_;
  std::atomic<double> position_;
  mutable std::mutex lock_;
  std::string error_;
  std::jthread thread_;
};

}  // namespace spindrift
