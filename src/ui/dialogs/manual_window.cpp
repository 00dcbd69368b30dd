#include "base/text.hpp"
#include "image/decode.hpp"
#include "ui/dialogs/floating_windows.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

/// A column's width follows the length of its longest cell, within bounds.
float weightOfColumn(const ManualBlock& table, std::size_t column) {
  std::size_t longest = 8;
  for (const std::vector<ManualText>& row : table.rows) {
    std::size_t length = 0;
    for (const ManualSpan& span : row.at(column)) {
      length += span.text.size();
    }
    longest = std::max(longest, std::min<std::size_t>(length, 60));
  }
  return static_cast<float>(longest + 4);
}

}  // namespace

/// Dear ImGui wraps only a text of one colour, so this places each word itself.
void ManualWindow::showText(const ManualText& text, ImU32 color) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float right = start.x + ImGui::GetContentRegionAvail().x;
  const float lineHeight = std::round(em(1.2F));
  ImVec2 pen = start;
  for (const ManualSpan& span : text) {
    const std::optional<ManualPlace> target =
        span.link.empty() ? std::nullopt : targetOf(span.link, page_);
    const ImU32 ink = target          ? theme::accent
                      : span.isCode   ? theme::keyed
                      : span.isStrong ? IM_COL32_WHITE
                                      : color;
    for (std::string_view rest = span.text; !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find_first_of(" \n", 1));
      const bool wraps = word.starts_with('\n') ||
                         (pen.x > start.x && pen.x + widthOf(word) > right && word.size() > 1);
      const std::string_view shown = wraps ? trimmed(word) : word;
      pen = wraps ? ImVec2(start.x, pen.y + lineHeight) : pen;
      const Box box{pen, {pen.x + widthOf(shown), pen.y + lineHeight}};
      if (ImGui::IsRectVisible(box.low, box.high)) {
        drawText(*ImGui::GetWindowDrawList(), pen, shown, ink);
        target ? named(span.link, box.low, box.high) : void();
      }
      if (target && ImGui::IsWindowHovered() && box.contains(ImGui::GetMousePos())) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        followedLink_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? target : followedLink_;
      }
      pen.x = box.high.x;
      rest.remove_prefix(word.size());
    }
  }
  ImGui::Dummy({0, pen.y + em(1) - start.y});
}

void ManualWindow::showCode(const std::string& code, Desktop& desktop) {
  if (!ImGui::BeginTable("code", 2, ImGuiTableFlags_PadOuterX)) {
    return;
  }
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableNextColumn();
  ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, theme::well);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
  showText({{code.substr(0, code.size() - 1), true}});
  ImGui::Dummy({0, 0});
  ImGui::TableNextColumn();
  if (button("Copy")) {
    desktop.setClipboard(code);
  }
  ImGui::EndTable();
}

void ManualWindow::showTable(const ManualBlock& table) {
  const std::size_t columns = table.rows.front().size();
  if (!ImGui::BeginTable("table", static_cast<int>(columns),
                         ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchProp)) {
    return;
  }
  for (std::size_t column = 0; column < columns; ++column) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, weightOfColumn(table, column));
  }
  for (const std::vector<ManualText>& row : table.rows) {
    ImGui::TableNextRow();
    for (const ManualText& cell : row) {
      ImGui::TableNextColumn();
      showText(cell, &row == table.rows.data() ? theme::quiet : theme::text);
    }
  }
  ImGui::EndTable();
}

void ManualWindow::showPicture(const ManualBlock& picture) {
  const std::string_view file = bytesOfPicture(picture);
  if (file.empty()) {
    return;
  }
  Texture& texture = pictures_[&picture];
  if (texture.id() == 0) {
    texture.upload(decodeImage(file));
  }
  const ImVec2 size(static_cast<float>(texture.size().width),
                    static_cast<float>(texture.size().height));
  const float width = std::min(ImGui::GetContentRegionAvail().x, em(size.x / 16));
  ImGui::Dummy({width, width * size.y / size.x});
  named(picture.detail);
  drawImage(*ImGui::GetWindowDrawList(), texture.id(), Box::ofItem());
}

void ManualWindow::showBlock(const ManualBlock& block, Desktop& desktop) {
  using Kind = ManualBlock::Kind;
  switch (block.kind) {
    case Kind::heading:
      ImGui::Dummy({0, em(0.4F)});
      showText(block.text, IM_COL32_WHITE);
      ImGui::Separator();
      break;
    case Kind::paragraph: showText(block.text); break;
    case Kind::listItem:
      drawText(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(), block.detail,
               theme::quiet);
      ImGui::Indent(em(1.4F));
      showText(block.text);
      ImGui::Unindent(em(1.4F));
      break;
    case Kind::code: showCode(block.detail, desktop); break;
    case Kind::table: showTable(block); break;
    case Kind::picture: showPicture(block); break;
  }
  ImGui::Dummy({0, em(0.1F)});
}

void ManualWindow::showPage(Desktop& desktop) {
  const std::optional<ManualPlace> followed = std::exchange(followedLink_, std::nullopt);
  const ManualPage& page = manualPages()[page_];
  ImGui::BeginChild(page.title.c_str());
  for (std::size_t index = 0; index < page.blocks.size(); ++index) {
    const Id id(index);
    if (followed && followed->block == index) {
      ImGui::SetScrollY(ImGui::GetCursorPosY());
    }
    showBlock(page.blocks[index], desktop);
  }
  ImGui::EndChild();
}

void ManualWindow::draw(Workspace& workspace) {
  bool& open = workspace.window.showsManual;
  open =
      open && floating("Manual", {56, 36}, [&] {
        const std::span<const ManualPage> pages = manualPages();
        std::size_t wanted = followedLink_ ? followedLink_->page : page_;
        ImGui::BeginChild("pages", {std::min(em(13), ImGui::GetContentRegionAvail().x * 0.3F), 0});
        for (std::size_t i = 0; i < pages.size(); ++i) {
          wanted = listItem(pages[i].title, i == page_) ? i : wanted;
        }
        ImGui::EndChild();
        if (std::exchange(page_, wanted) != wanted) {
          pictures_.clear();
        }
        ImGui::SameLine();
        showPage(workspace.desktop);
      });
}

}  // namespace spindrift::ui
