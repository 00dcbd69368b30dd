#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "sound/song.hpp"
#include "ui/timeline/strips.hpp"

namespace spindrift::ui {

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
  const auto shown = [&](std::vector<double> times) {
    std::erase_if(times,
                  [&](double time) { return time < axis.shown.from || time > axis.shown.to; });
    return times;
  };
  // Beats that are too close to tell apart are left out, because they would hide the waveform.
  const auto isSparse = [&](const std::vector<double>& times) {
    return times.size() < 2 ||
           (times.back() - times.front()) / real(times.size()) > axis.perUnit() * em(0.6F);
  };
  for (const auto& [times, alpha] :
       {std::pair(shown(beatTimesOf(audio)), 70U), {shown(barTimesOf(audio)), 110U}}) {
    for (std::size_t i = 0; isSparse(times) && i < times.size(); ++i) {
      const float x = std::floor(axis.xOf(times[i]));
      list.AddRectFilled({x, box.low.y}, {x + 1, box.high.y}, withAlpha(theme::keyed, alpha));
    }
  }
}

}  // namespace spindrift::ui
