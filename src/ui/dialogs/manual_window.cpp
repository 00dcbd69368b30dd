#include "ui/core/manual.hpp"
#include "ui/dialogs/floating_windows.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

/// Each column's width follows the length of its longest cell, within bounds.
void showTable(const std::vector<std::vector<std::string>>& rows) {
  const std::size_t columns = rows.front().size();
  if (!ImGui::BeginTable("table", static_cast<int>(columns),
                         ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchProp)) {
    return;
  }
  for (std::size_t column = 0; column < columns; ++column) {
    std::size_t longest = 8;
    for (const std::vector<std::string>& row : rows) {
      longest = std::max(longest,
                         column < row.size() ? std::min<std::size_t>(row[column].size(), 60) : 0);
    }
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, static_cast<float>(longest));
  }
  for (const std::vector<std::string>& row : rows) {
    ImGui::TableNextRow();
    for (const std::string& cell : row) {
      ImGui::TableNextColumn();
      text(cell, &row == rows.data() ? theme::quiet : theme::text);
    }
  }
  ImGui::EndTable();
}

void showBlock(const ManualBlock& block) {
  using enum ManualBlock::Kind;
  if (block.kind == table) {
    showTable(block.rows);
  } else if (block.kind == ManualBlock::Kind::heading) {
    ui::heading(block.text);
  } else {
    const float indent = block.kind == paragraph ? 0.01F : em(0.8F);
    ImGui::Indent(indent);
    text(block.text, block.kind == code ? theme::keyed : theme::text);
    ImGui::Unindent(indent);
  }
  ImGui::Dummy({0, em(0.1F)});
}

}  // namespace

void ManualWindow::draw(bool& open) {
  open =
      open && floating("Manual", {56, 36}, [this] {
        const std::span<const ManualPage> pages = manualPages();
        ImGui::BeginChild("pages", {std::min(em(13), ImGui::GetContentRegionAvail().x * 0.3F), 0});
        for (std::size_t i = 0; i < pages.size(); ++i) {
          page_ = listItem(pages[i].title, i == page_) ? i : page_;
        }
        ImGui::EndChild();
        ImGui::SameLine();
        ImGui::BeginChild(pages[page_].title.c_str());
        for (const ManualBlock& block : pages[page_].blocks) {
          ImGui::PushID(&block);
          showBlock(block);
          ImGui::PopID();
        }
        ImGui::EndChild();
      });
}

}  // namespace spindrift::ui
