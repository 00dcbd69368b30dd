#pragma once

#include "export/sinks.hpp"

namespace spindrift {

/// Returns ffmpeg's arguments from the song's input to the output's format. It asks ffmpeg which
/// encoders it has, and throws a Failure that says what to install if none of them fits.
std::vector<std::string> encodingFor(std::string_view extension, Size size, bool alpha,
                                     const VideoOptions& options);

}  // namespace spindrift
