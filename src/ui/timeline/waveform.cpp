#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "sound/song.hpp"
#include "ui/timeline/strips.hpp"

namespace spindrift::ui {

namespace {

/// Returns the times of the beats in the song, after the meter's tempo and scale are applied.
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
  const std::vector<double>& detected = audio.song->beats();
  for (std::size_t beat = 0; real(beat) / meter.scale + 1 <= real(detected.size()); ++beat) {
    const double position = real(beat) / meter.scale;
    const auto before = static_cast<std::size_t>(position);
    const double time =
        std::lerp(detected[before], detected[std::min(before + 1, detected.size() - 1)],
                  position - real(before));
    if (time >= from && time <= to) {
      times.push_back(time);
    }
  }
  return times;
}

}  // namespace

void drawWaveform(const Box& box, const TimeAxis& axis, const Audio& audio) {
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
  // Beats that are too close to tell apart are left out, because they would hide the waveform.
  const bool sparse = beats.size() < 2 || (beats.back() - beats.front()) / real(beats.size()) >
                                              axis.perUnit() * em(0.6F);
  for (std::size_t i = 0; sparse && i < beats.size(); ++i) {
    const float x = std::floor(axis.xOf(beats[i] - audio.start));
    list.AddRectFilled({x, box.low.y}, {x + 1, box.high.y}, withAlpha(theme::keyed, 150));
  }
}

}  // namespace spindrift::ui
