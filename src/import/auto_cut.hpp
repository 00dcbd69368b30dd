#pragma once

#include "import/open.hpp"

namespace spindrift {

/// The cues of a show that changes scene with the sections of a song. Calm scenes get the quiet
/// sections, and lively ones the loud. With no `scenes`, it takes the built-in music scenes. Throws
/// an InputError if there is no song, or if a scene cannot be opened.
std::vector<Cue> autoCut(const Audio& audio, const std::vector<std::string>& scenes,
                         const Progress& progress = {});

}  // namespace spindrift
