#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/process.hpp"

// Sound files, which the ffmpeg program reads.
namespace spindrift {

/// ffmpeg's arguments that open a song, and no playlist, device or network that it might name.
std::vector<std::string> songInput(const std::filesystem::path& file);

/// Starts ffmpeg or ffprobe, or says how to get it.
std::unique_ptr<Process> startTool(const std::vector<std::string>& arguments, Process::Flow flow,
                                   std::string_view purpose);

/// A song's samples, piece by piece.
class Decoder {
 public:
  Decoder(const std::filesystem::path& file, int rate, int channels, double from = 0);

  /// Fills `samples`, but for the last piece, and returns what it has filled.
  std::span<float> read(std::span<float> samples);
  Process::ExitStatus finish() { return ffmpeg_->finish(); }

 private:
  std::unique_ptr<Process> ffmpeg_;
};

/// How long the file says that its sound is, if it does. One without sound is an InputError.
std::optional<double> statedLengthOf(const std::filesystem::path& file);

}  // namespace spindrift
