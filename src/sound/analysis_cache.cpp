#include "sound/analysis_cache.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/system.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

/// Raise this with any change to what the analysis finds.
constexpr int analysisVersion = 1;
constexpr double shortestCached = 300;
constexpr std::size_t mostCached = 8;
constexpr std::size_t mostCacheBytes = 100 << 20;

fs::path analysisFolder() { return cacheFolder() / "spindrift" / "songs"; }

/// A cache file starts with this line. The length, the frames and a hash of both follow.
std::string headerFor(const fs::path& song) {
  return fmt::format(
      "{} {} {} {}\n", analysisVersion, fs::file_size(song),
      static_cast<std::int64_t>(fs::last_write_time(song).time_since_epoch().count()),
      fs::canonical(song).string());
}

std::string hashOf(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

void removeOldest() {
  std::vector<fs::path> files(fs::directory_iterator(analysisFolder()), {});
  std::ranges::sort(files, std::greater(),
                    [](const fs::path& file) { return fs::last_write_time(file); });
  for (std::size_t i = mostCached; i < files.size(); ++i) {
    fs::remove(files[i]);
  }
}

}  // namespace

std::optional<SongAnalysis> cachedAnalysisOf(const fs::path& song) try {
  const std::string header = headerFor(song);
  const std::string bytes = readFile(analysisFolder() / hashOf(header), mostCacheBytes);
  const std::size_t end = bytes.size() - hashOf({}).size();
  const std::size_t first = header.size() + sizeof(double);
  if (!bytes.starts_with(header) || end <= first || !bytes.ends_with(hashOf({bytes.data(), end}))) {
    return std::nullopt;
  }
  SongAnalysis analysis{.frames =
                            std::vector<AnalyzedFrame>((end - first) / sizeof(AnalyzedFrame))};
  std::memcpy(&analysis.seconds, &bytes[header.size()], sizeof(double));
  std::memcpy(analysis.frames.data(), &bytes[first],
              analysis.frames.size() * sizeof(AnalyzedFrame));
  return analysis;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

void cacheAnalysis(const fs::path& song, const SongAnalysis& analysis) try {
  if (analysis.seconds < shortestCached) {
    return;
  }
  const std::string header = headerFor(song);
  std::string bytes = header;
  bytes.append(reinterpret_cast<const char*>(&analysis.seconds), sizeof(double));
  bytes.append(reinterpret_cast<const char*>(analysis.frames.data()),
               analysis.frames.size() * sizeof(AnalyzedFrame));
  bytes += hashOf(bytes);
  writeFile(analysisFolder() / hashOf(header), bytes);
  removeOldest();
} catch (const std::runtime_error&) {
  // The song is then analysed again next time.
}

}  // namespace spindrift
