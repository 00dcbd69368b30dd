#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "sound/signal_follower.hpp"

// Long songs take a while to analyse, so the results for the last few are kept on disk.
namespace spindrift {

struct SongAnalysis {
  double seconds = 0;
  std::vector<AnalyzedFrame> frames{};
};

/// Nothing if there is none for the file as it is now.
std::optional<SongAnalysis> cachedAnalysisOf(const std::filesystem::path& song);
/// Does nothing for a short song, or if the cache cannot be written.
void cacheAnalysis(const std::filesystem::path& song, const SongAnalysis& analysis);

}  // namespace spindrift
