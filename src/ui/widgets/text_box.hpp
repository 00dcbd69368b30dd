#pragma once

#include <string>

#include "ui/widgets/drawing.hpp"

namespace spindrift::ui {

struct TextBoxOptions {
  const char* hint = "";
  ImGuiInputTextFlags flags = 0;
  float height = 0;  ///< With one, the box takes several lines.
};

/// ImGui's text box, for any script. It fills the item width, and returns what ImGui's does.
bool textBox(const char* id, std::string& text, const TextBoxOptions& options = {});

/// Gives the next text box the keyboard, with all of its text selected.
void typeOverNextText();
/// Gives the keyboard to the next box that is drawn.
void focusNextBox();

/// ImGui edits text in 16-bit characters, and would lose an emoji. So on its way into a box, each
/// character above 16 bits is replaced by a stand-in, which is taken back on the way out.
std::string withStandIns(std::string_view text);
std::string withoutStandIns(std::string_view text);
char32_t standInFor(char32_t point);

}  // namespace spindrift::ui
