#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/process.hpp"

// Sound files are decoded by running ffmpeg.
namespace spindrift {

/// The ffmpeg arguments that open a song or a video. They rule out playlists, devices and network
/// access.
std::vector<std::string> localInput(const std::filesystem::path& file);

/// Starts ffmpeg or ffprobe, or throws a Failure that says how to install it.
std::unique_ptr<Process> startTool(const std::vector<std::string>& arguments, Process::Flow flow,
                                   std::string_view purpose);

/// Streams a song's interleaved samples, starting at `from` seconds.
class Decoder {
 public:
  /// If the song has that many channels, they are not mixed.
  Decoder(const std::filesystem::path& file, int rate, int channels, double from = 0);

  /// Returns the part of `samples` that was filled, which is all of it until the song ends.
  std::span<float> read(std::span<float> samples);
  Process::ExitStatus finish() { return ffmpeg_->finish(); }

 private:
  std::unique_ptr<Process> ffmpeg_;
};

struct SongFormat {
  int channels = 1;
  std::optional<double> seconds;  ///< The duration in the file's header, if any.
};

/// Throws an InputError if the file has no sound.
SongFormat probeSong(const std::filesystem::path& file);

}  // namespace spindrift
