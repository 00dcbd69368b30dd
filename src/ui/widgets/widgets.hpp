#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ui/widgets/box.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/names.hpp"
#include "ui/widgets/theme.hpp"

// Dear ImGui's widgets, each under a name. Only calls that releases 1.86 to 1.92 share are used.
// Words are never read as a format or as an ID.
namespace spindrift::ui {

using Body = std::function<void()>;

/// Wrapped text.
void text(std::string_view words, ImU32 color = theme::text);
/// One line, level with the boxes beside it.
void label(std::string_view words, ImU32 color = theme::quiet);
void heading(std::string_view words);
/// Shown while the last item is hovered.
void tooltip(std::string_view words);
void drawText(ImDrawList& list, ImVec2 at, std::string_view words, ImU32 color);
/// The same, level with the middle of a box and cut off at its edge.
void drawTextIn(const Box& box, std::string_view words, ImU32 color);
[[nodiscard]] float widthOf(std::string_view words);
/// Shows a texture, top row first.
void drawImage(unsigned texture, const Box& box);
/// Draws the list's path, open at its ends.
void strokePath(ImDrawList& list, ImU32 color, float thickness);

/// These three take the program's own words, which are also their names.
bool button(const char* words, float width = 0);
bool toggle(const char* words, bool on, std::string_view help = {}, float width = 0);
bool checkbox(const char* name, bool& on, const char* words = "");
/// A button that shows the user's words.
bool wordsButton(const char* name, std::string_view words, ImVec2 size);
bool iconButton(const char* name, Icon icon, ImU32 color = theme::text);
/// The same, narrow and without a frame.
bool slimButton(const char* name, Icon icon, std::string_view help, ImU32 color = theme::quiet);
/// An item that draws nothing, and takes any of the mouse's buttons.
void canvas(const char* name, const Box& box);
/// A drop-down of `names`. Returns whether another was picked.
bool combo(int& index, std::span<const std::string_view> names);

bool menuItem(const char* words, bool ticked = false, bool enabled = true,
              const char* shortcut = nullptr);
void menu(const char* words, const Body& body, bool enabled = true);
/// Opens when `opens` is set, and stays until it is used or dismissed.
void popup(const char* name, bool opens, const Body& body);
/// Closes the innermost menu, drop-down or picker, and returns whether there was one.
bool closePopup();

/// A section that folds away.
void header(const char* title, bool open, const Body& body);
/// The same within a section, and closed at first.
void fold(const char* name, std::string_view words, const Body& body);

/// Part of the window's frame: a panel whose drawing can be kept from frame to frame.
void docked(const char* name, const Box& box, ImGuiWindowFlags flags, const Body& body);
[[nodiscard]] bool isDockedAs(const ImDrawList& list, std::string_view name);
/// A small window over the stage, as large as its contents. `pivot` is its point that lies `at`.
void overlay(const char* name, ImVec2 at, ImVec2 pivot, ImGuiWindowFlags flags, const Body& body);
/// Keeps a centred dialog up for as long as it is called.
void dialog(const char* title, ImVec2 sizeInEms, const Body& body);

/// A dialog's row of buttons. Returns the place of the one that was pressed, or -1.
int buttonRow(const std::vector<const char*>& labels, bool firstWorks = true);

/// Draws widgets side by side, each under its name, in the width of one.
void sideBySide(std::initializer_list<std::string_view> names,
                const std::function<void(int)>& widget);
/// Puts a widget beside a short caption, which is also its name, in the width of one.
void captioned(std::string_view words, const Body& widget, float ems = 3);

/// A value that ImGui keeps for this scope from frame to frame.
int& widgetState(const char* name);

}  // namespace spindrift::ui
