#include <fmt/format.h>

#include "ui/dialogs/floating_windows.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

void ComparisonWindow::draw(Document& document) {
  const std::shared_ptr<const ComparisonReport> report = document.comparison;
  if (!report) {
    return;
  }
  if (std::exchange(shown_, report).lock() != report) {
    pictures_[0].upload(report->frames[0]);
    pictures_[1].upload(report->frames[1]);
    pictures_[2].upload(report->difference);
  }
  bool closes = false;
  closes |= !floating("Backends compared", {46, 0}, [&] {
    showReport(*report);
    closes = buttonRow({"Close"}) == 0;
  });
  if (closes) {
    document.comparison.reset();
  }
}

void ComparisonWindow::showReport(const ComparisonReport& report) const {
  const ImU32 color = report.agrees ? theme::good : theme::error;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::Dummy({em(iconEms), ImGui::GetFrameHeight()});
  drawIcon(list, report.agrees ? Icon::agrees : Icon::differs, Box::ofItem().center(), color);
  ImGui::SameLine();
  label(report.agrees ? "The GPU and the CPU agree." : "The GPU and the CPU differ.", color);
  named(report.agrees ? "agree" : "differ");
  text("Particles: " + report.state, theme::quiet);
  text("Pixels: " + report.pixels, theme::quiet);
  ImGui::Spacing();

  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = std::max((ImGui::GetContentRegionAvail().x - 2 * gap) / 3, 1.0F);
  for (std::size_t i = 0; i < pictures_.size(); ++i) {
    if (i > 0) {
      ImGui::SameLine();
    }
    ImGui::BeginGroup();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    ImGui::Dummy({width, width * 9 / 16});
    const Box box = Box::ofItem().fitting(pictures_.at(i).size());
    drawImage(list, pictures_.at(i).id(), box);
    list.AddRect(box.low, box.high, theme::faint);
    text(i == 2 ? "Difference"
                : fmt::format("{}: {:.1f} ms a frame", i == 0 ? "GPU" : "CPU",
                              report.milliseconds.at(i)));
    text(i == 2 ? "It is black where they agree." : report.devices.at(i), theme::quiet);
    ImGui::PopTextWrapPos();
    ImGui::EndGroup();
  }
}

}  // namespace spindrift::ui
