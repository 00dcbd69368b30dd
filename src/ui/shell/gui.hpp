#pragma once

#include <imgui.h>

#include <functional>
#include <string_view>

#include "ui/shell/window.hpp"

// Dear ImGui, its theme, and small helpers. Only calls that releases 1.86 to 1.92 share are used.
namespace spindrift::ui {

class Gui {
 public:
  explicit Gui(Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Whether the display's scale has changed, so that fonts need a new Gui.
  [[nodiscard]] bool outdated() const;
  void beginFrame(const std::vector<KeyEvent>& keys);
  static void draw(ImDrawData& data);

 private:
  Window& window_;
  float scale_;
  float density_;
};

namespace theme {
constexpr ImU32 accent = IM_COL32(112, 176, 255, 255);
constexpr ImU32 warning = IM_COL32(255, 190, 100, 255);
constexpr ImU32 error = IM_COL32(255, 128, 120, 255);
constexpr ImU32 text = IM_COL32(222, 226, 234, 255);
constexpr ImU32 quiet = IM_COL32(140, 148, 164, 255);
}  // namespace theme

/// A length in multiples of the font's height, which keeps the layout right at any scale.
inline float em(float count) { return ImGui::GetFontSize() * count; }

/// Wrapped text. It is never read as a format.
void text(std::string_view words, ImU32 color = theme::text);
void heading(std::string_view words);
/// Shown while the last item is hovered.
void tooltip(std::string_view words);

/// A window that the user cannot move, at a place in the main one.
bool beginFixed(const char* name, ImVec2 at, ImVec2 size, ImGuiWindowFlags flags = 0);
/// Keeps a centred dialog up for as long as it is called. `body` draws what is in it.
void dialog(const char* title, ImVec2 sizeInEms, const std::function<void()>& body);

enum class Icon { play, pause, step, restart, record, more };
bool iconButton(const char* id, Icon icon, std::string_view help, ImU32 color = theme::text);

/// A drop-down of `names`. Returns whether another was picked.
bool combo(const char* id, int& index, std::span<const std::string_view> names);

/// Pushes an ImGui ID for a scope.
class Id {
 public:
  explicit Id(std::string_view name) { ImGui::PushID(name.data(), name.data() + name.size()); }
  explicit Id(std::size_t index) { ImGui::PushID(static_cast<int>(index)); }
  Id(const Id&) = delete;
  Id& operator=(const Id&) = delete;
  ~Id() { ImGui::PopID(); }
};

}  // namespace spindrift::ui
