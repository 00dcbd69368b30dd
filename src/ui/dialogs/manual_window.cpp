#include "base/text.hpp"
#include "image/decode.hpp"
#include "ui/dialogs/floating_windows.hpp"
#include "ui/widgets/text_box.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

/// A column's width follows the length of its longest cell, within bounds.
float weightOfColumn(const ManualBlock& table, std::size_t column) {
  std::size_t longest = 8;
  for (const std::vector<ManualText>& row : table.rows) {
    longest = std::max(longest, std::min<std::size_t>(plainTextOf(row.at(column)).size(), 60));
  }
  return static_cast<float>(longest + 4);
}

/// The first word with the space before it, or as much of that as fits in `width`.
std::string_view firstWordOf(std::string_view text, float width) {
  const auto continuesLetter = [&](std::size_t at) { return (text[at] & 0xc0) == 0x80; };
  std::size_t end = std::min(text.find_first_of(" \n", 1), text.size());
  for (std::size_t cut = end - 1; cut > 1 && widthOf(trimmed(text.substr(0, end))) > width; --cut) {
    end = continuesLetter(cut) ? end : cut;
  }
  return text.substr(0, end);
}

/// The atlas has one weight, so strong text is drawn twice.
void drawWord(ImVec2 at, std::string_view word, ImU32 color, bool isStrong) {
  drawText(*ImGui::GetWindowDrawList(), at, word, color);
  if (isStrong) {
    drawText(*ImGui::GetWindowDrawList(), {at.x + 1, at.y}, word, withAlpha(color, 150));
  }
}

void highlight(std::string_view word, std::span<const std::string> wanted, const Box& box) {
  for (const std::string& each : wanted) {
    if (const std::size_t at = lowerCase(word).find(each); at != std::string::npos) {
      const float left = box.low.x + widthOf(word.substr(0, at));
      ImGui::GetWindowDrawList()->AddRectFilled(
          {left, box.low.y}, {left + widthOf(word.substr(at, each.size())), box.high.y},
          theme::chosen);
    }
  }
}

/// The place of the heading that a place stands under.
ManualPlace sectionOf(ManualPlace place) {
  while (manualPages()[place.page].blocks[place.block].kind != ManualBlock::Kind::heading) {
    --place.block;
  }
  return place;
}

bool headingItem(std::size_t place, std::string_view title, bool selected = false) {
  const Id id(place);
  ImGui::Indent(em(0.9F));
  const bool isCutOff = widthOf(title) > ImGui::GetContentRegionAvail().x;
  const bool picked = listItem(title, selected);
  tooltip(isCutOff ? title : "");
  ImGui::Unindent(em(0.9F));
  return picked;
}

}  // namespace

/// Dear ImGui wraps only a text of one colour, so this places each word itself.
void ManualWindow::showText(const ManualText& text, ImU32 color, float hangingIndent) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float right = start.x + ImGui::GetContentRegionAvail().x;
  const float lineHeight = std::round(em(1.2F));
  ImVec2 pen = start;
  for (const ManualSpan& span : text) {
    const std::optional<ManualPlace> target =
        span.link.empty() ? std::nullopt : targetOf(span.link, place_.page);
    const ImU32 ink = target ? theme::accent : span.isCode ? theme::keyed : color;
    for (std::string_view rest = span.text; !rest.empty();) {
      const std::string_view word = firstWordOf(rest, right - start.x - hangingIndent);
      const bool breaks = word.starts_with('\n');
      const bool wraps = pen.x > start.x && pen.x + widthOf(word) > right && word.size() > 1;
      const std::string_view shown = breaks || wraps ? trimmed(word) : word;
      if (breaks || wraps) {
        pen = {start.x + (breaks ? 0 : hangingIndent), pen.y + lineHeight};
      }
      const Box box{pen, {pen.x + widthOf(shown), pen.y + lineHeight}};
      if (ImGui::IsRectVisible(box.low, box.high)) {
        highlight(shown, searchWords_, box);
        drawWord(pen, shown, ink, span.isStrong);
        target ? named(span.link, box.low, box.high) : void();
      }
      if (target && ImGui::IsWindowHovered() && box.contains(ImGui::GetMousePos())) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        clickedLink_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? target : clickedLink_;
      }
      pen.x = box.high.x;
      rest.remove_prefix(word.size());
    }
  }
  ImGui::Dummy({0, pen.y + em(1) - start.y});
}

void ManualWindow::showCode(const ManualText& code, Desktop& desktop) {
  if (!ImGui::BeginTable("code", 2, ImGuiTableFlags_PadOuterX)) {
    return;
  }
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableNextColumn();
  ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, theme::well);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
  showText(code, theme::keyed, em(1.5F));
  ImGui::Dummy({0, 0});
  ImGui::TableNextColumn();
  if (button("Copy")) {
    desktop.setClipboard(plainTextOf(code) + "\n");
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
  const std::optional<std::string_view> file = bytesOfPicture(picture);
  if (!file) {
    return;
  }
  Texture& texture = pictures_[&picture];
  if (texture.id() == 0) {
    texture.upload(decodeImage(*file));
  }
  const ImVec2 size(static_cast<float>(texture.size().width),
                    static_cast<float>(texture.size().height));
  const float width = std::min(ImGui::GetContentRegionAvail().x, em(size.x / 16));
  ImGui::Dummy({width, width * size.y / size.x});
  named(picture.path);
  drawImage(*ImGui::GetWindowDrawList(), texture.id(), Box::ofItem());
}

void ManualWindow::showBlock(const ManualBlock& block, Desktop& desktop) {
  using Kind = ManualBlock::Kind;
  switch (block.kind) {
    case Kind::heading:
      ImGui::Dummy({0, em(0.4F)});
      showText({{plainTextOf(block.text), false, true}}, IM_COL32_WHITE);
      ImGui::Separator();
      break;
    case Kind::paragraph: showText(block.text); break;
    case Kind::listItem:
      drawText(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(), block.bullet,
               theme::quiet);
      ImGui::Indent(em(1.4F));
      showText(block.text);
      ImGui::Unindent(em(1.4F));
      break;
    case Kind::code: showCode(block.text, desktop); break;
    case Kind::table: showTable(block); break;
    case Kind::picture: showPicture(block); break;
  }
  ImGui::Dummy({0, em(0.1F)});
}

void ManualWindow::goTo(ManualPlace place) {
  if (std::exchange(place_, place).page != place.page) {
    pictures_.clear();
  }
  framesToScroll_ = 4;  // Tables find their heights in their first frames.
}

void ManualWindow::visit(ManualPlace place) {
  history_.push_back(place_);
  goTo(place);
}

void ManualWindow::showPage(Desktop& desktop) {
  const ManualPage& page = manualPages()[place_.page];
  ImGui::BeginChild(page.title.c_str());
  if (const float screens = std::exchange(screensToScroll_, 0); screens != 0) {
    ImGui::SetScrollY(ImGui::GetScrollY() + screens * (ImGui::GetWindowHeight() - em(3)));
  }
  if (const float width = ImGui::GetWindowWidth(); std::exchange(pageWidth_, width) != width) {
    goTo(place_);  // The text wraps anew, and would carry the reader's place away.
  }
  const bool scrolls = framesToScroll_ > 0;
  for (std::size_t index = 0; index < page.blocks.size(); ++index) {
    const Id id(index);
    if (scrolls && place_.block == index) {
      ImGui::SetScrollY(ImGui::GetCursorPosY());
      --framesToScroll_;
    } else if (!scrolls && ImGui::GetCursorPosY() <= ImGui::GetScrollY() + 1) {
      place_.block = index;
    }
    showBlock(page.blocks[index], desktop);
  }
  ImGui::EndChild();
  named("page");
  if (const std::optional<ManualPlace> target = std::exchange(clickedLink_, std::nullopt)) {
    visit(*target);
  }
}

void ManualWindow::showSearchBox() {
  if (std::exchange(wantsSearch_, false)) {
    focusNextBox();
  }
  ImGui::SetNextItemWidth(-1);
  const bool entered = textBox("##search", search_,
                               {"Search the manual", ImGuiInputTextFlags_AutoSelectAll |
                                                         ImGuiInputTextFlags_EnterReturnsTrue});
  named("search");
  if (std::vector<std::string> words = searchWordsOf(search_); words != searchWords_) {
    searchWords_ = std::move(words);
    matches_ = searchManual(manualPages(), searchWords_);
  }
  if (entered && !matches_.empty()) {
    visit(matches_.front().place);
  }
}

void ManualWindow::showContents() {
  ImGui::BeginDisabled(history_.empty());
  if (button("Back", -1)) {
    goTo(history_.back());
    history_.pop_back();
  }
  ImGui::EndDisabled();
  showSearchBox();
  const bool searches = !searchWords_.empty();
  ImGui::BeginChild(searches ? "matches" : "pages");
  searches ? showMatches() : showPages();
  ImGui::EndChild();
}

void ManualWindow::showMatches() {
  const ManualPlace section = sectionOf(place_);
  for (std::size_t index = 0; index < matches_.size(); ++index) {
    const auto& [heading, place] = matches_[index];
    if (index == 0 || place.page != matches_[index - 1].place.page) {
      label(manualPages()[place.page].title);
    }
    headingItem(index, heading, sectionOf(place) == section) ? visit(place) : void();
  }
  if (matches_.empty()) {
    text("No section has all of these words.", theme::quiet);
  }
}

/// Lists the pages, and the headings of the one that shows.
void ManualWindow::showPages() {
  const std::span<const ManualPage> pages = manualPages();
  const ManualPlace section = sectionOf(place_);
  const std::size_t shown = section.page;
  for (std::size_t page = 0; page < pages.size(); ++page) {
    listItem(pages[page].title, page == shown) ? visit({page}) : void();
    for (std::size_t index = 1; page == shown && index < pages[page].blocks.size(); ++index) {
      const ManualBlock& block = pages[page].blocks[index];
      if (block.kind == ManualBlock::Kind::heading) {
        headingItem(index, plainTextOf(block.text), index == section.block) ? visit({page, index})
                                                                            : void();
      }
    }
  }
}

void ManualWindow::draw(Workspace& workspace) {
  bool& open = workspace.window.showsManual;
  focused_ = false;
  if (!open || workspace.window.panelHidden) {
    return;
  }
  open = floating("Manual", {58, 36}, [&] {
    focused_ = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    ImGui::BeginChild("contents", {std::min(em(15), ImGui::GetContentRegionAvail().x * 0.3F), 0});
    showContents();
    ImGui::EndChild();
    ImGui::SameLine();
    showPage(workspace.desktop);
  });
}

bool ManualWindow::takeKey(std::string_view shortcut) {
  static const std::map<std::string_view, float> screensByKey{
      {"Page Down", 1}, {"Page Up", -1}, {"Down", 0.1F}, {"Up", -0.1F}};
  if (focused_ && screensByKey.contains(shortcut)) {
    screensToScroll_ += screensByKey.at(shortcut);
    return true;
  }
  wantsSearch_ = focused_ && shortcut == "Ctrl+F";
  return wantsSearch_;
}

}  // namespace spindrift::ui
