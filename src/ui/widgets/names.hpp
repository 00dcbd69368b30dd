#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

// Every widget has a name, such as panel/layer/emitter.radius, by which tests find it.
namespace spindrift::ui {

/// While it exists, `name` is on ImGui's ID stack and is a prefix of widget names.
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

template <class Function>
void withId(std::string_view name, const Function& body) {
  const Id id(name);
  body();
}

struct Widget {
  std::string name;
  ImVec2 low;
  ImVec2 high;
  bool visible = true;  ///< False if it is scrolled or pushed out of sight.
  ImGuiID id = 0;       ///< 0 if it is drawn without an ImGui item, as keys and handles are.
};

/// Collects the last frame's widgets. While no WidgetMap exists, named() does nothing.
class WidgetMap {
 public:
  WidgetMap();
  WidgetMap(const WidgetMap&) = delete;
  WidgetMap& operator=(const WidgetMap&) = delete;
  ~WidgetMap();

  [[nodiscard]] const std::vector<Widget>& all() const { return widgets_; }
  /// Returns a line for each visible widget, with its centre's x and y and its name.
  [[nodiscard]] std::string text() const;

 private:
  friend void named(std::string_view name, ImVec2 low, ImVec2 high, ImGuiID id);

  std::vector<Widget> widgets_;
  int frame_ = 0;
};

/// Whether a WidgetMap exists.
[[nodiscard]] bool naming();
/// Names the last item. If `name` is empty, the item takes the name of its Id scope.
void named(std::string_view name = {});
void named(std::string_view name, ImVec2 low, ImVec2 high, ImGuiID id = 0);

}  // namespace spindrift::ui
