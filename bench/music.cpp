// Measures how scenes dance, and prints a row of a Markdown table for each:
//   music FOLDER SCENE...
// It writes its own pieces into FOLDER, and also uses any other songs that it finds there.

#include <fmt/format.h>

#include <set>

#include "base/file.hpp"
#include "base/process.hpp"
#include "import/open.hpp"
#include "scene/audio.hpp"
#include "scene/count.hpp"
#include "sound/song.hpp"
#include "support/film.hpp"
#include "support/tracks.hpp"

namespace spindrift::test {

namespace {

namespace fs = std::filesystem;

constexpr Size filmSize{384, 216};
constexpr std::array pieces{house, hipHop, drumAndBass};

fs::path written(const fs::path& file, const std::function<std::vector<float>()>& make) {
  if (!fs::exists(file)) {
    const std::vector<float> samples = make();
    Process ffmpeg({"ffmpeg", "-v", "error", "-f", "f32le", "-ar", std::to_string(musicRate), "-i",
                    "pipe:0", "file:" + file.string()});
    ffmpeg.write({reinterpret_cast<const std::uint8_t*>(samples.data()), samples.size() * 4});
    ffmpeg.finish();
  }
  return file;
}

/// The change on the beats of eight seconds, and that in the last part of the gaps between them.
struct Beats {
  double on;
  double between;
  double brightening;
  double flashing;
};

Beats measureBeats(const Scene& scene, double from) {
  const Song& song = *scene.audio.song;
  std::vector<double> beats;
  std::vector<double> gaps;
  for (const double beat : song.beats()) {
    if (beat > from + 0.1 && beat < from + 7) {
      beats.push_back(beat);
      gaps.push_back(beat + 60 / song.tempo() - 0.14);
    }
  }
  const Film film(scene, filmSize, from, from + 8);
  return {film.changeAfter(beats), film.changeAfter(gaps), film.brighteningAfter(beats),
          film.flashingArea()};
}

void measure(const fs::path& folder, const std::string& name) {
  const auto with = [scene =
                         withLayersOfAtMost(openScene(name).scene, 60'000)](const fs::path& song) {
    Scene dancing = scene;
    setSong(dancing, song);
    return dancing;
  };
  std::string row = fmt::format("| `{}` |", fs::path(name).stem().string());
  std::set<fs::path> others(fs::directory_iterator(folder), {});
  std::vector<Beats> all;
  const auto add = [&](const Beats& beats) {
    all.push_back(beats);
    row += fmt::format(" {:.1f} / {:.1f} |", beats.on, beats.between);
  };
  for (const Arrangement& piece : pieces) {
    const fs::path file =
        written(folder / fmt::format("{}.flac", piece.name), [&] { return piece.samples(); });
    others.erase(file);
    add(measureBeats(with(file), piece.startOf(2) + 1));
  }
  const fs::path drums = written(folder / "fast-drums.flac", [] {
    return fastDrums({2.9, 2.9, 2.9, 3.5, 4, 5, 6, 8, 12}, 3);
  });
  others.erase(drums);
  for (const fs::path& file : others) {
    add(measureBeats(with(file), 12));
  }
  const double flashing = std::max(Film(with(drums), filmSize, 0, 27).flashingArea(),
                                   std::ranges::max(all, {}, &Beats::flashing).flashing);
  fmt::print("{} {:.1f} | {:.0f}% | {:.0f}% |\n", row,
             all[0].on / measureBeats(with(folder / "house.flac"), 4).on,
             100 * all[0].brightening / all[0].on, 100 * flashing);
  std::fflush(stdout);
}

}  // namespace

}  // namespace spindrift::test

int main(int argc, char** argv) {
  fmt::print(
      "| Scene | On / between beats: house | Hip-hop | Drum and bass | Other songs, by name | Drop "
      "against intro | Share of brightness | Flashing area |\n");
  for (int i = 2; i < argc; ++i) {
    spindrift::test::measure(argv[1], argv[i]);
  }
}
