#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <string>
#include <thread>

namespace spindrift {

/// Plays a song from some time on, for as long as it lives.
class SongPlayer {
 public:
  SongPlayer(std::filesystem::path file, double from);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// The time in the song that is sounding. Past its end, time runs on in silence.
  [[nodiscard]] double position() const { return position_; }
  [[nodiscard]] bool hasStarted() const { return position_ > from_; }
  /// Why it has fallen silent; empty if it has not.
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
