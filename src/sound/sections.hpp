#pragma once

#include "sound/song.hpp"

namespace spindrift {

/// A stretch of a song that sounds alike, such as a verse or a drop. Times are in seconds.
struct SongSection {
  double start = 0;
  double end = 0;
  double energy = 0;  ///< The mean of the `energy` signal.
};

/// They cover the whole song, and start on beats or strokes where it has any.
std::vector<SongSection> sectionsOf(const Song& song);

}  // namespace spindrift
