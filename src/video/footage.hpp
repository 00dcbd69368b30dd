#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "base/size.hpp"

namespace spindrift {

/// Extensions for listing files. ffmpeg detects the format from the content.
inline constexpr std::array videoExtensions{".mp4", ".m4v", ".mov",  ".mkv", ".webm", ".avi",
                                            ".mts", ".ts",  ".m2ts", ".mxf", ".mpg",  ".wmv"};
constexpr double maxFootageSeconds = 24 * 3600;

/// What is known of a video file before any frame is decoded.
struct Footage {
  std::filesystem::path file;
  std::filesystem::file_time_type written;
  Size size;        ///< As it is shown: upright, and with square pixels.
  double rate = 0;  ///< Frames a second. If the rate varies, this is the usual one.
  double seconds = 0;
  double origin = 0;  ///< The timestamp of the first frame, from which the video's time counts.
  /// How long after the file's beginning each stream begins.
  double pictureStart = 0;
  double soundStart = 0;
  bool hasSound = false;
  bool hasAlpha = false;

  /// The colour encoding, by ffmpeg's names. A missing tag gets the value that players assume.
  std::string matrix;
  std::string transfer;
  std::string primaries;
  std::string decoder;  ///< Empty for ffmpeg's own choice.
  bool interlaced = false;

  bool operator==(const Footage&) const = default;
};

/// Whether the file's content or its extension says that it is a video.
bool isVideoFile(const std::filesystem::path& file);

/// Throws an InputError that names the cause if the file has no picture, or is past a limit.
Footage probeFootage(const std::filesystem::path& file);

/// A time to seek to, from which decoding gives the picture at `seconds` and all later ones. A seek
/// to that time itself may land after it. Returns 0 if decoding should begin at the start.
double seekTimeFor(const Footage& footage, double seconds);

}  // namespace spindrift
