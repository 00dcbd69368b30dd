#include <cmath>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/report.hpp"
#include "sound/song.hpp"

namespace spindrift {

int analyzeCommand(const Options& options) {
  const Song song(options.scene, options.live ? BeatTracking::live : BeatTracking::offline);
  for (const std::string& warning : song.warnings()) {
    printMessage("warning: " + warning);
  }
  const std::vector<double> onsets = song.onsets();
  if (options.json) {
    fmt::print("{}\n", Json{{"seconds", std::round(song.seconds() * 1e3) / 1e3},
                            {"tempo", std::round(song.tempo() * 100) / 100},
                            {"beats", song.beats()},
                            {"onsets", onsets}}
                           .dump());
  } else {
    fmt::print("{:.2f} s, {} onsets, {}\n", song.seconds(), onsets.size(),
               song.tempo() > 0
                   ? fmt::format("{} beats at {:.1f} a minute", song.beats().size(), song.tempo())
                   : "no beat");
  }
  return 0;
}

}  // namespace spindrift
