#include "ui/widgets/text_box.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cmath>

namespace spindrift::ui {

namespace {

/// The stand-ins are a block of rare ideographs, whose own characters get stand-ins too. ImGui
/// would not let those of the private use area be typed.
constexpr char32_t firstStandIn = 0x3400;
constexpr char32_t lastStandIn = 0x4dbf;
std::u32string standsFor;

bool isStandIn(char32_t point) { return point >= firstStandIn && point <= lastStandIn; }

char32_t originalOf(char32_t point) {
  return isStandIn(point) && point - firstStandIn < standsFor.size()
             ? standsFor[point - firstStandIn]
             : point;
}

std::string mapped(std::string_view text, char32_t (*map)(char32_t)) {
  if (!needsShaping(text)) {
    return std::string(text);
  }
  std::u32string points = codePointsOf(text);
  std::ranges::transform(points, points.begin(), map);
  return utf8Of(points);
}

/// The active box's caret and selection, as offsets into its real text.
struct Caret {
  ImGuiID box = 0;
  std::size_t at = 0;
  std::size_t anchor = 0;
  ImVec2 scroll;
  bool dragging = false;
};
Caret activeCaret;
bool selectsOnFocus = false;

/// Draws a box whose text ImGui edits unseen, and tells ImGui where the mouse points in it.
class ShapedBox {
 public:
  ShapedBox(ImGuiID id, const std::string& text, const Box& frame, bool selectsAllAtFirst)
      : id_(id),
        text_(text),
        frame_(frame),
        wasActive_(ImGui::GetActiveID() == id),
        selectsAllAtFirst_(selectsAllAtFirst) {}

  /// ImGui calls this while the box is active. Its own letters have other widths, so where the
  /// mouse sets the caret, this overrules it. It then notes where the caret is, for draw().
  void follow(ImGuiInputTextCallbackData& data) const {
    Caret& caret = activeCaret = activeCaret.box == id_ && wasActive_ ? activeCaret : Caret{id_};
    const std::string_view edited(data.Buf, data.BufTextLen);
    const bool clicked =
        ImGui::IsMouseClicked(ImGuiMouseButton_Left) && frame_.contains(ImGui::GetMousePos());
    const bool selectsMore =
        ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) || (selectsAllAtFirst_ && !wasActive_);
    caret.dragging =
        clicked ? !selectsMore : caret.dragging && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (caret.dragging && withoutStandIns(edited) == text_) {
      caret.at = offsetAt(ImGui::GetMousePos());
      caret.anchor =
          clicked && !ImGui::GetIO().KeyShift ? caret.at : std::min(caret.anchor, text_.size());
      const auto inEdited = [&](std::size_t offset) {
        return static_cast<int>(withStandIns(text_.substr(0, offset)).size());
      };
      data.CursorPos = data.SelectionEnd = inEdited(caret.at);
      data.SelectionStart = inEdited(caret.anchor);
    }
    const auto inText = [&](int offset) {
      return withoutStandIns(edited.substr(0, offset)).size();
    };
    caret.at = inText(data.CursorPos);
    caret.anchor = data.SelectionStart == data.SelectionEnd ? caret.at
                   : data.SelectionStart == data.CursorPos  ? inText(data.SelectionEnd)
                                                            : inText(data.SelectionStart);
  }

  void draw() const {
    const bool active = ImGui::GetActiveID() == id_ && activeCaret.box == id_;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(frame_.low, frame_.high, ImGui::GetColorU32(ImGuiCol_FrameBg),
                       ImGui::GetStyle().FrameRounding);
    if (active) {
      scrollToCaret();
    }
    list.PushClipRect(frame_.low, frame_.high, true);
    ImVec2 at = origin(active);
    for (std::size_t start = 0; start <= text_.size();
         start += lineAt(start).size() + 1, at.y += em(1)) {
      if (ImGui::IsRectVisible({frame_.low.x, at.y}, {frame_.high.x, at.y + em(1)})) {
        drawLine(list, start, at, active);
      }
    }
    list.PopClipRect();
  }

 private:
  [[nodiscard]] std::string_view lineAt(std::size_t start) const {
    return std::string_view(text_).substr(start, text_.find('\n', start) - start);
  }

  [[nodiscard]] ImVec2 origin(bool active) const {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 scroll = active ? activeCaret.scroll : ImVec2();
    return {frame_.low.x + padding.x - scroll.x, frame_.low.y + padding.y - scroll.y};
  }

  [[nodiscard]] std::size_t offsetAt(ImVec2 point) const {
    std::size_t start = 0;
    for (auto row = static_cast<int>((point.y - origin(true).y) / em(1));
         row > 0 && start + lineAt(start).size() < text_.size(); --row) {
      start += lineAt(start).size() + 1;
    }
    const ShapedLabel& line = shaped(lineAt(start));
    return start +
           line.text().offsetAt(static_cast<int>((point.x - origin(true).x) * line.density()));
  }

  [[nodiscard]] ImVec2 caretPoint() const {
    const std::string_view before = std::string_view(text_).substr(0, activeCaret.at);
    const std::size_t start = before.rfind('\n') + 1;
    const ShapedLabel& line = shaped(lineAt(start));
    return {static_cast<float>(line.text().caretAt(before.size() - start)) / line.density(),
            em(static_cast<float>(std::ranges::count(before, '\n')))};
  }

  void scrollToCaret() const {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 point = caretPoint();
    ImVec2& scroll = activeCaret.scroll;
    scroll.x = std::min(std::max(scroll.x, point.x + 2 * padding.x - frame_.width()), point.x);
    scroll.y =
        std::min(std::max(scroll.y, point.y + em(1) + 2 * padding.y - frame_.height()), point.y);
  }

  void drawLine(ImDrawList& list, std::size_t start, ImVec2 at, bool active) const {
    const std::size_t end = start + lineAt(start).size();
    ShapedLabel& line = shaped(lineAt(start));
    const auto fill = [&](int from, int to, ImU32 color) {
      list.AddRectFilled({at.x + static_cast<float>(from) / line.density(), at.y},
                         {at.x + static_cast<float>(to) / line.density(), at.y + em(1)}, color);
    };
    const std::size_t first = std::clamp(std::min(activeCaret.at, activeCaret.anchor), start, end);
    const std::size_t last = std::clamp(std::max(activeCaret.at, activeCaret.anchor), start, end);
    if (active && first < last) {
      for (const auto& [from, to] : line.text().spansOf(first - start, last - start)) {
        fill(from, to, ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
      }
    }
    line.draw(list, at, ImGui::GetColorU32(ImGuiCol_Text));
    if (active && activeCaret.at >= start && activeCaret.at <= end) {
      const int x = line.text().caretAt(activeCaret.at - start);
      fill(x, x + static_cast<int>(std::ceil(line.density())), theme::text);
    }
  }

  ImGuiID id_;
  const std::string& text_;
  Box frame_;
  bool wasActive_;
  bool selectsAllAtFirst_;
};

bool plainBox(const char* id, std::string& text, const TextBoxOptions& options,
              ImGuiInputTextCallback callback = nullptr, void* user = nullptr) {
  const ImGuiInputTextFlags flags =
      options.flags | (callback != nullptr ? ImGuiInputTextFlags_CallbackAlways : 0);
  const bool result =
      options.height > 0
          ? ImGui::InputTextMultiline(id, &text, {ImGui::CalcItemWidth(), options.height}, flags,
                                      callback, user)
          : ImGui::InputTextWithHint(id, options.hint, &text, flags, callback, user);
  // ImGui itself selects the text only in a box of one line.
  if (ImGuiInputTextState* state = ImGui::GetInputTextState(ImGui::GetID(id));
      state != nullptr && ImGui::GetActiveID() == state->ID &&
      std::exchange(selectsOnFocus, false)) {
    state->SelectAll();
  }
  return result;
}

}  // namespace

char32_t standInFor(char32_t point) {
  if (point <= 0xffff && !isStandIn(point)) {
    return point;
  }
  if (standsFor.find(point) == std::u32string::npos &&
      standsFor.size() <= lastStandIn - firstStandIn) {
    standsFor += point;
  }
  const std::size_t place = standsFor.find(point);
  return place != std::u32string::npos ? firstStandIn + static_cast<char32_t>(place) : U'\ufffd';
}

std::string withStandIns(std::string_view text) { return mapped(text, standInFor); }

std::string withoutStandIns(std::string_view text) { return mapped(text, originalOf); }

void focusNextBox() {
  ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM / 10 == 1901
  // Dear ImGui 1.90.1, which Debian 13 has, would look only in the window that had the focus.
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.NavFocusScopeId = context.CurrentFocusScopeId;
#endif
}

void typeOverNextText() {
  focusNextBox();
  selectsOnFocus = true;
}

bool textBox(const char* id, std::string& text, const TextBoxOptions& options) {
  if (!needsShaping(text)) {
    const bool result = plainBox(id, text, options);
    text = withoutStandIns(text);
    return result;
  }
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = options.height > 0 ? options.height : ImGui::GetFrameHeight();
  ShapedBox box(ImGui::GetID(id), text, {at, {at.x + ImGui::CalcItemWidth(), at.y + height}},
                (options.flags & ImGuiInputTextFlags_AutoSelectAll) != 0);
  const std::string before = withStandIns(text);
  std::string edited = before;
  for (const ImGuiCol part : {ImGuiCol_Text, ImGuiCol_TextSelectedBg, ImGuiCol_FrameBg}) {
    ImGui::PushStyleColor(part, 0);
  }
  const auto follow = [](ImGuiInputTextCallbackData* data) {
    static_cast<ShapedBox*>(data->UserData)->follow(*data);
    return 0;
  };
  const bool result = plainBox(id, edited, options, follow, &box);
  ImGui::PopStyleColor(3);
  text = edited != before ? withoutStandIns(edited) : text;
  box.draw();
  return result;
}

}  // namespace spindrift::ui
