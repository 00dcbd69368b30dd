#pragma once

#include <filesystem>

// What a sound file's container says about its own length, which ffmpeg does not report.
namespace spindrift {

enum class Completeness {
  unknown,   ///< Nothing is amiss in the container, but the decoder may still find damage.
  streamed,  ///< It was written to a pipe, so its header has a placeholder for the length.
  cutShort,
};

/// Reads the header of a WAV, RF64, Wave64 or AIFF file, or the last page of an Ogg file.
Completeness completenessOf(const std::filesystem::path& file);

/// Whether the file is a streamed RF64, which ffmpeg takes to be empty unless it is told otherwise.
bool isStreamedRf64(const std::filesystem::path& file);

}  // namespace spindrift
