#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"
#include "ui/panel/tabs.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

void SpeedTab::forgetStaleTimings() {
  if (timings_.onGpu != workspace_.status.onGpu ||
      timings_.document.lock() != workspace_.current()) {
    timings_ = {workspace_.status.onGpu, workspace_.current()};
  }
}

void SpeedTab::addFrame(double seconds) {
  forgetStaleTimings();
  const Status& status = workspace_.status;
  std::shift_left(timings_.frameTimes.begin(), timings_.frameTimes.end(), 1);
  timings_.frameTimes.back() = static_cast<float>(seconds * 1000);
  const double weight = std::clamp(seconds * 3, std::max(1.0 / ++timings_.frames, 0.03), 1.0);
  const auto blend = [weight](double& mean, double latest) { mean += (latest - mean) * weight; };
  blend(workspace_.frameSeconds, seconds);
  blend(timings_.ticksPerFrame, static_cast<double>(status.ticks));
  for (std::size_t i = 0; i < timings_.passes.size(); ++i) {
    blend(timings_.passes[i], status.passes[i]);
  }
}

void SpeedTab::draw() {
  forgetStaleTimings();
  const Status& status = workspace_.status;
  const auto figure = [](std::string_view name, const std::string& value) {
    text(name, theme::quiet);
    ImGui::SameLine(em(9));
    text(value);
  };
  heading("Backend");
  for (const bool gpu : {true, false}) {
    const Id id(gpu ? "GPU" : "CPU");
    if (ImGui::RadioButton(gpu ? "GPU" : "CPU", status.onGpu == gpu)) {
      workspace_.controls.requests.onGpu = workspace_.prefersGpu = gpu;
    }
    named();
    if (status.onGpu == gpu) {
      named("chosen", ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    }
    if (gpu) {
      ImGui::SameLine();
    }
  }
  text(status.device + (status.onGpu && softwareDriver_ ? ", a software driver" : ""),
       theme::quiet);
  commandButton(workspace_, "compare", -1);

  heading("Frame time");
  const float slowest = std::max(std::ranges::max(timings_.frameTimes), 20.0F);
  const std::string mean = timings_.frames > 0
                               ? fmt::format("{:.1f} ms", workspace_.frameSeconds * 1000)
                               : "Play to measure it";
  named(timings_.frames > 0 ? "measured" : "unmeasured");
  ImGui::PlotLines("##frames", timings_.frameTimes.data(),
                   static_cast<int>(timings_.frameTimes.size()), 0, mean.c_str(), 0, slowest * 1.3F,
                   {ImGui::GetContentRegionAvail().x, em(4.5F)});
  for (std::size_t i = 0; i < timings_.passes.size(); ++i) {
    figure(passNames[i], fmt::format("{:.2f} ms", timings_.passes[i]));
  }
  const double work = std::reduce(timings_.passes.begin(), timings_.passes.end());
  const double stepped = real(totalCount(workspace_.scene())) * timings_.ticksPerFrame;
  figure("all the work", fmt::format("{:.2f} ms", work));
  figure("particles a second",
         fmt::format("{:.2f} million, while it works", work > 0 ? stepped / work / 1e3 : 0));
  figure("memory", formatBytes(status.memory));

  text(fmt::format("The scene ticks {} times a second. With time to spare, a frame waits for that, "
                   "for the display, or for the frame limit.",
                   workspace_.scene().tickRate),
       theme::quiet);

  heading("Frame limit");
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderInt("##limit", &workspace_.window.frameLimit, 0, 144,
                   workspace_.window.frameLimit == 0 ? "none" : "%d a second",
                   ImGuiSliderFlags_AlwaysClamp);
  named("limit");

  heading("How many can this machine hold?");
  ImGui::SetNextItemWidth(em(5));
  withId("rate", [&] { editNumber(targetRate_, {"", "fps", 1, 500}); });
  ImGui::SameLine();
  if (const std::optional<std::int64_t> count = status.tryingCount) {
    text(fmt::format("Trying {}…", formatCount(*count)));
  } else if (button("Find the most particles", -1)) {
    workspace_.controls.requests.findCountFor = targetRate_;
    workspace_.searchResult.clear();
  }
  text(workspace_.searchResult);
}

}  // namespace spindrift::ui
