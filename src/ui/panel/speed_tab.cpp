#include "ui/panel/speed_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "scene/count.hpp"
#include "ui/widgets/boxes.hpp"

namespace spindrift::ui {

void SpeedTab::addFrame(double seconds) {
  std::shift_left(frameTimes_.begin(), frameTimes_.end(), 1);
  frameTimes_.back() = static_cast<float>(seconds * 1000);
  const bool switched = std::exchange(onGpu_, session_.status.onGpu) != session_.status.onGpu;
  const double weight = switched ? 1 : std::clamp(seconds * 3, 0.03, 1.0);
  const auto follow = [weight](double& mean, double latest) { mean += (latest - mean) * weight; };
  follow(frameSeconds_, seconds);
  follow(ticksPerFrame_, static_cast<double>(session_.status.ticks));
  for (std::size_t i = 0; i < passes_.size(); ++i) {
    follow(passes_[i], session_.status.passes[i]);
  }
}

void SpeedTab::draw() {
  const auto figure = [](std::string_view name, const std::string& value) {
    text(name, theme::quiet);
    ImGui::SameLine(em(9));
    text(value);
  };
  heading("Backend");
  for (const bool gpu : {true, false}) {
    const Id id(gpu ? "GPU" : "CPU");
    if (ImGui::RadioButton(gpu ? "GPU" : "CPU", session_.status.onGpu == gpu)) {
      session_.controls.requests.onGpu = gpu;
    }
    named();
    if (session_.status.onGpu == gpu) {
      named("chosen", ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    }
    if (gpu) {
      ImGui::SameLine();
    }
  }
  text(session_.status.device +
           (session_.status.onGpu && softwareDriver_ ? ", a software driver" : ""),
       theme::quiet);

  heading("Frame time");
  const float slowest = std::max(*std::max_element(frameTimes_.begin(), frameTimes_.end()), 20.0F);
  ImGui::PlotLines("##frames", frameTimes_.data(), static_cast<int>(frameTimes_.size()), 0,
                   fmt::format("{:.1f} ms", frameSeconds_ * 1000).c_str(), 0, slowest * 1.3F,
                   {ImGui::GetContentRegionAvail().x, em(4.5F)});
  for (std::size_t i = 0; i < passes_.size(); ++i) {
    figure(passNames[i], fmt::format("{:.2f} ms", passes_[i]));
  }
  figure("particles a second",
         fmt::format("{:.2f} million", static_cast<double>(totalCount(session_.scene())) *
                                           ticksPerFrame_ / frameSeconds_ / 1e6));
  figure("memory", formatBytes(session_.status.memory));

  text(fmt::format("The scene ticks {} times a second. With time to spare, a frame waits for that, "
                   "or for the display.",
                   session_.scene().tickRate),
       theme::quiet);

  heading("Frame limit");
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderInt("##limit", &session_.frameLimit, 0, 144,
                   session_.frameLimit == 0 ? "none" : "%d a second", ImGuiSliderFlags_AlwaysClamp);
  named("limit");

  heading("How many can this machine hold?");
  ImGui::SetNextItemWidth(em(5));
  {
    const Id id("rate");
    editNumber(targetRate_, {"", "fps", 1, 500});
  }
  ImGui::SameLine();
  if (const std::optional<std::int64_t> count = session_.status.tryingCount) {
    text(fmt::format("Trying {}…", formatCount(*count)));
  } else if (button("Find the most particles", -1)) {
    session_.controls.requests.findCountFor = targetRate_;
    session_.searchResult.clear();
  }
  text(session_.searchResult);
}

}  // namespace spindrift::ui
