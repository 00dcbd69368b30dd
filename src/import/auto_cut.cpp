#include "import/auto_cut.hpp"

#include <map>
#include <numeric>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "cpu/cpu_backend.hpp"
#include "import/shows.hpp"
#include "scene/audio.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/show.hpp"
#include "sim/simulation.hpp"
#include "sound/sections.hpp"

namespace spindrift {

namespace {

/// The song's sections in the show's time. One that would hold a scene for too long is cut on bars.
std::vector<SongSection> partsOf(const Audio& audio) {
  constexpr double longestPart = 64;
  constexpr double shortestFirstPart = 2;
  const std::vector<double> bars = barTimesOf(audio);
  std::vector<SongSection> parts;
  for (const auto& [songStart, songEnd, energy] : sectionsOf(*audio.song)) {
    const double start = parts.empty() ? 0 : songStart - audio.start;
    const double end = songEnd - audio.start;
    if (end < shortestFirstPart && songEnd < audio.song->seconds()) {
      continue;
    }
    const int pieces =
        end - start > longestPart ? static_cast<int>((end - start) / (longestPart / 2)) : 1;
    for (int piece = 0; piece < pieces; ++piece) {
      const double at = std::lerp(start, end, real(piece) / pieces);
      const auto bar = std::ranges::lower_bound(bars, at);
      parts.push_back({piece > 0 && bar != bars.end() && *bar < at + 8 ? *bar : at, end, energy});
    }
  }
  return parts;
}

/// How much a small picture of the scene changes in a tenth of a second of the song, in levels.
double livelinessOf(const std::string& source, const Audio& audio, double songSeconds) {
  constexpr Size cells{16, 9};
  constexpr int frames = 20;
  const OpenedScene opened = openScene(source);
  requireCueable(opened);
  const Scene scene =
      cuedScene(withLayersOfAtMost(opened.scene, 10'000), {.audio = audio}, songSeconds);
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  Simulation simulation(*backend, scene, {{cells.width * 8, cells.height * 8}});
  double change = 0;
  Image last;
  for (int frame = 0; frame <= frames; ++frame) {
    simulation.show({tickAt(scene, 2 + frame * 0.1)});
    const Image now = resized(backend->picture(), cells);
    for (std::size_t at = 0; at < last.bytes.size(); ++at) {
      change += std::abs(now.bytes[at] - last.bytes[at]);
    }
    last = now;
  }
  return change / frames / real(cells.area());
}

std::vector<std::string> calmestFirst(std::vector<std::string> scenes, const Audio& audio,
                                      double songSeconds, const Progress& progress) {
  std::map<std::string, double> liveliness;
  for (const std::string& scene : scenes) {
    progress ? progress(real(liveliness.size()) / real(scenes.size())) : void();
    liveliness[scene] = livelinessOf(scene, audio, songSeconds);
  }
  std::ranges::stable_sort(scenes, {}, [&](const std::string& scene) { return liveliness[scene]; });
  return scenes;
}

}  // namespace

std::vector<Cue> autoCut(const Audio& audio, const std::vector<std::string>& scenes,
                         const Progress& progress) {
  if (!audio.song) {
    throw InputError("cutting a show automatically takes a song");
  }
  const std::vector<SongSection> parts = partsOf(audio);
  const auto [quietest, loudest] = std::ranges::minmax(parts, {}, &SongSection::energy);
  const std::vector<std::string> ranked =
      scenes.empty() ? std::vector<std::string>(musicSceneNames.begin(), musicSceneNames.end())
                     : calmestFirst(scenes, audio, loudest.start, progress);
  // A song whose parts are all alike gets scenes from the lively end.
  const auto livelinessFor = [&, most = loudest.energy, least = quietest.energy](std::size_t part) {
    return 1 - (most - parts[part].energy) / std::max(most - least, 0.2);
  };
  // The loudest and the quietest parts choose first.
  std::vector<std::size_t> order(parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t part) { return std::abs(livelinessFor(part) - 0.5); });
  std::vector<int> uses(ranked.size());
  std::vector<Cue> cues(parts.size());
  std::ptrdiff_t partsLeft = std::ssize(parts);
  for (const std::size_t part : order) {
    const bool needsUnused = partsLeft-- <= std::ranges::count(uses, 0);
    // A scene that has been used gives way to the next best, none follows itself, and each gets a
    // turn if there are parts enough.
    const auto costOf = [&](const std::string& scene) {
      const std::size_t rank = &scene - ranked.data();
      const bool repeats = (part > 0 && cues[part - 1].scene == scene) ||
                           (part + 1 < cues.size() && cues[part + 1].scene == scene);
      return std::abs(real(rank) / real(std::max<std::size_t>(ranked.size() - 1, 1)) -
                      livelinessFor(part)) +
             (needsUnused ? 3 : 0.6) * uses[rank] / (1 + uses[rank]) + (repeats ? 2 : 0);
    };
    const auto best = std::ranges::min_element(ranked, {}, costOf);
    ++uses[best - ranked.begin()];
    // A rise in energy takes a cut, and a fall takes a slow fade.
    const double rise = part == 0 ? 1 : parts[part].energy - parts[part - 1].energy;
    cues[part] = {*best, std::round(parts[part].start * 1000) / 1000,
                  rise > 0.15    ? 0
                  : rise > -0.15 ? 1.0
                                 : 2.0};
  }
  return cues;
}

}  // namespace spindrift
