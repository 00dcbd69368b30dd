#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ui/widgets/drawing.hpp"
#include "ui/widgets/names.hpp"

// Wrappers that name Dear ImGui's widgets for tests, using only calls that releases 1.86 to 1.92
// share. A string_view is shown literally, but a `const char*` is also the widget's ID and name.
namespace spindrift::ui {

using Body = std::function<void()>;

/// The text wraps.
void text(std::string_view text, ImU32 color = theme::text);
/// The text is one line, aligned with the input boxes beside it.
void label(std::string_view text, ImU32 color = theme::quiet);
void heading(std::string_view title);
void tooltip(std::string_view text);

bool button(const char* name, float width = 0);
bool toggle(const char* name, bool on, std::string_view help = {}, float width = 0);
bool checkbox(const char* name, bool& on, const char* caption = "");
/// Shows `text` instead of its name, so the text may come from the user.
bool textButton(const char* name, std::string_view text, ImVec2 size);
bool iconButton(const char* name, Icon icon, ImU32 color = theme::text, float ems = 1.6F);
/// A button with an icon before its name.
bool button(const char* name, Icon icon, float width);
/// A narrow icon button without a background.
bool slimButton(const char* name, Icon icon, std::string_view help, ImU32 color = theme::quiet);
/// A picture of 16 by 9 with `text` under it, which is also its name.
bool tile(const std::string& id, std::string_view text, const Texture& picture, float width,
          bool current);
/// An invisible item that responds to all three mouse buttons.
void canvas(const char* name, const Box& box);
/// Returns whether `index` changed.
bool combo(int& index, std::span<const std::string_view> names);

/// A bar that the mouse fills from 0 to 1, starting at `origin`. It fills the item width, and takes
/// the name of its Id scope. Returns the share that the mouse has moved it to, if it has.
std::optional<double> slider(double share, float height, double origin = 0);
/// Lets the mouse drag a window's edge. Returns where the mouse is while it does.
std::optional<ImVec2> dragEdge(const Box& edge);

/// Whether the left button is dragging the last item.
[[nodiscard]] bool isItemDragged();
/// Shows this mouse cursor while the last item is hovered or active, and returns whether it is.
bool hoverCursor(ImGuiMouseCursor cursor);

/// A row of a list or a menu, whose text may come from the user. That is also its name.
bool listItem(std::string_view text, bool selected = false);
bool menuItem(const char* name, bool ticked = false, bool enabled = true,
              const char* shortcut = nullptr);
void menu(const char* name, bool enabled, const Body& body);
/// The popup opens on a frame in which `opens` is true, and stays until it is used or dismissed.
void popup(const char* name, bool opens, const Body& body);
/// Closes the innermost popup unless it is a dialog, and returns whether one was closed.
bool closePopup();
/// Whether the box that has the keyboard has been typed in.
bool hasTypedText();

/// A collapsible section. `open` is its initial state.
void header(const char* title, bool open, const Body& body);
/// A collapsible part of a section, which starts closed.
void fold(const char* name, std::string_view text, const Body& body);

/// A fixed window without a background. The shell caches its drawing between frames.
void docked(const char* name, const Box& box, ImGuiWindowFlags flags, const Body& body);
/// Whether `list` belongs to the docked window with this name, or to one of its children.
[[nodiscard]] bool isDockedAs(const ImDrawList& list, std::string_view name);
/// A window over the stage that fits its contents. `pivot` is as in ImGui::SetNextWindowPos().
void overlay(const char* name, ImVec2 at, ImVec2 pivot, ImGuiWindowFlags flags, const Body& body);
/// A window that the user can move and resize, and that leaves the others in use. Returns false
/// once it has been closed.
bool floating(const char* title, ImVec2 sizeInEms, const Body& body);
/// A centred modal dialog, which stays open for as long as this is called every frame.
void dialog(const char* title, ImVec2 sizeInEms, const Body& body);

/// Returns the index of the button that was pressed, or -1.
int buttonRow(const std::vector<const char*>& names, bool firstEnabled = true);

/// Divides the item width among several widgets, each in the scope of its name.
void sideBySide(std::initializer_list<std::string_view> names,
                const std::function<void(int)>& widget);
/// Fits a caption of `ems` and a widget into the item width. The caption is the widget's name.
void captioned(std::string_view caption, float ems, const Body& widget);

/// An integer that ImGui keeps between frames, for the current window and ID scope.
int& widgetState(const char* name);

}  // namespace spindrift::ui
