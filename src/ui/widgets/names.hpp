#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

// Every widget has a name, such as panel/layer/emitter.radius, by which tests find it.
namespace spindrift::ui {

/// Pushes an ImGui ID, and one part of the widgets' names, for a scope.
class Id {
 public:
  explicit Id(std::string_view name);
  explicit Id(std::size_t index) : Id(std::to_string(index)) {}
  Id(const Id&) = delete;
  Id& operator=(const Id&) = delete;
  ~Id();

 private:
  std::size_t outerLength_;
};

struct Widget {
  std::string name;
  ImVec2 low;
  ImVec2 high;
  bool visible = true;  ///< False if it is scrolled or pushed out of sight.
  ImGuiID id = 0;       ///< 0 for what is only drawn, such as a key or a handle.
};

/// Lists the last frame's widgets. Without one, naming them costs nothing.
class WidgetMap {
 public:
  WidgetMap();
  WidgetMap(const WidgetMap&) = delete;
  WidgetMap& operator=(const WidgetMap&) = delete;
  ~WidgetMap();

  [[nodiscard]] const std::vector<Widget>& all() const { return widgets_; }
  /// A line for each one in sight: its centre's x and y, and its name.
  [[nodiscard]] std::string text() const;

 private:
  friend void named(std::string_view name, ImVec2 low, ImVec2 high, ImGuiID id);

  std::vector<Widget> widgets_;
  int frame_ = 0;
};

[[nodiscard]] bool naming();
/// Names the last item. With no name, it takes that of its scope.
void named(std::string_view name = {});
void named(std::string_view name, ImVec2 low, ImVec2 high, ImGuiID id = 0);

}  // namespace spindrift::ui
