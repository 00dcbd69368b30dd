#include "ui/timeline/waveform.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "sound/song.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

/// The beats as the meter counts them, in the song's time.
std::vector<double> beatsBetween(const Audio& audio, double from, double to) {
  const Meter& meter = audio.meter;
  std::vector<double> times;
  if (meter.tempo > 0) {
    const double period = 60 / (meter.tempo * meter.scale);
    for (auto beat = std::llround(std::ceil((from - meter.firstBeat) / period));
         meter.firstBeat + real(beat) * period <= to; ++beat) {
      times.push_back(meter.firstBeat + real(beat) * period);
    }
    return times;
  }
  const std::vector<double>& heard = audio.song->beats();
  for (std::size_t beat = 0; real(beat) / meter.scale + 1 <= real(heard.size()); ++beat) {
    const double place = real(beat) / meter.scale;
    const auto before = static_cast<std::size_t>(place);
    const double time = std::lerp(heard[before], heard[std::min(before + 1, heard.size() - 1)],
                                  place - real(before));
    if (time >= from && time <= to) {
      times.push_back(time);
    }
  }
  return times;
}

}  // namespace

void drawWaveform(const Box& box, const TimeAxis& axis, const Audio& audio) {
  if (!audio.song) {
    return;
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  named("waveform", box.low, box.high);
  const Song& song = *audio.song;
  const double loudest = std::max(song.peakBetween(0, song.seconds()), 1e-3);
  const float left = std::ceil(std::max(box.low.x, axis.xOf(0)));
  for (int column = 0; left + static_cast<float>(column) < box.high.x; ++column) {
    const float x = left + static_cast<float>(column);
    const double peak =
        song.peakBetween(audio.start + axis.timeAt(x), audio.start + axis.timeAt(x + 1));
    const float reach = static_cast<float>(peak / loudest) * box.height() * 0.46F;
    list.AddRectFilled({x, box.center().y - reach}, {x + 1, box.center().y + reach}, theme::chosen);
  }
  const std::vector<double> beats =
      beatsBetween(audio, audio.start + std::max(axis.shown.from, 0.0),
                   std::min(audio.start + axis.shown.to, song.seconds()));
  // Too close to tell apart, they would only hide the sound.
  const bool sparse = beats.size() < 2 || (beats.back() - beats.front()) / real(beats.size()) >
                                              axis.perUnit() * em(0.6F);
  for (std::size_t i = 0; sparse && i < beats.size(); ++i) {
    const float x = std::floor(axis.xOf(beats[i] - audio.start));
    list.AddRectFilled({x, box.low.y}, {x + 1, box.high.y}, withAlpha(theme::keyed, 150));
  }
}

}  // namespace spindrift::ui
