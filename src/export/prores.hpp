#pragma once

#include <filesystem>

namespace spindrift {

/// Sets the bitstream version of each frame in a ProRes 4444 file to 1. SMPTE RDD 36 allows 4:4:4
/// and alpha only in that version, but ffmpeg before 6.1 writes 0.
void correctProResVersion(const std::filesystem::path& file);

}  // namespace spindrift
