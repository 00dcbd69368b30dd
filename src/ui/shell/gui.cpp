#include "ui/shell/gui.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/player/texture.hpp"
#include "ui/widgets/text_box.hpp"

namespace spindrift::ui {

namespace {

constexpr float fontPixels = 15;

Desktop* currentDesktop = nullptr;

/// The keys that edit text.
constexpr std::array<std::pair<int, ImGuiKey>, 18> editingKeys{
    {{GLFW_KEY_TAB, ImGuiKey_Tab},
     {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
     {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
     {GLFW_KEY_UP, ImGuiKey_UpArrow},
     {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
     {GLFW_KEY_HOME, ImGuiKey_Home},
     {GLFW_KEY_END, ImGuiKey_End},
     {GLFW_KEY_INSERT, ImGuiKey_Insert},
     {GLFW_KEY_DELETE, ImGuiKey_Delete},
     {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
     {GLFW_KEY_ENTER, ImGuiKey_Enter},
     {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
     {GLFW_KEY_A, ImGuiKey_A},
     {GLFW_KEY_C, ImGuiKey_C},
     {GLFW_KEY_V, ImGuiKey_V},
     {GLFW_KEY_X, ImGuiKey_X},
     {GLFW_KEY_Y, ImGuiKey_Y},
     {GLFW_KEY_Z, ImGuiKey_Z}}};

struct InputFeeder {
  ImGuiIO& io = ImGui::GetIO();

  // Up to 1.86, ImGui has its input written into its state, and after that sent as events.
#if IMGUI_VERSION_NUM < 18700
  void prepare() const {
    for (const auto& [key, name] : editingKeys) {
      io.KeyMap[name] = name;
    }
  }
  void setKey(ImGuiKey key, bool down) const { io.KeysDown[key] = down; }
  void setButton(int button, bool down) const { io.MouseDown[button] = down; }
  void setMouse(glm::vec2 at) const { io.MousePos = {at.x, at.y}; }
  void turnWheel(glm::vec2 by) const {
    io.MouseWheelH += by.x;
    io.MouseWheel += by.y;
  }
  void setModifiers(bool control, bool shifted, bool alt) const {
    io.KeyCtrl = control;
    io.KeyShift = shifted;
    io.KeyAlt = alt;
  }
#else
  void prepare() const { io.ConfigInputTrickleEventQueue = false; }
  void setKey(ImGuiKey key, bool down) const { io.AddKeyEvent(key, down); }
  void setButton(int button, bool down) const { io.AddMouseButtonEvent(button, down); }
  void setMouse(glm::vec2 at) const { io.AddMousePosEvent(at.x, at.y); }
  void turnWheel(glm::vec2 by) const { io.AddMouseWheelEvent(by.x, by.y); }
  void setModifiers(bool control, bool shifted, bool alt) const {
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shifted);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
  }
#endif

  void setModifiers(int bits) const {
    setModifiers((bits & GLFW_MOD_CONTROL) != 0, (bits & GLFW_MOD_SHIFT) != 0,
                 (bits & GLFW_MOD_ALT) != 0);
  }

  void operator()(const KeyEvent& event) const {
    setModifiers(event.modifiers);
    for (const auto& [key, name] : editingKeys) {
      if (key == (event.key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : event.key)) {
        setKey(name, event.down);
      }
    }
  }
  void operator()(const ButtonEvent& event) const {
    setModifiers(event.modifiers);
    if (event.button < ImGuiMouseButton_COUNT) {
      setButton(event.button, event.down);
    }
  }
  void operator()(const TextEvent& event) const {
    io.AddInputCharacter(standInFor(event.character));
  }
  void operator()(const MoveEvent& event) const {
    setMouse(event.to.value_or(glm::vec2(-FLT_MAX)));
  }
  void operator()(const WheelEvent& event) const { turnWheel(event.by); }
};

}  // namespace

Gui::Gui(const Display& display) : display_(display) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  io.GetClipboardTextFn = [](void* /*user*/) {
    static std::string text;
    return (text = withStandIns(currentDesktop->clipboard())).c_str();
  };
  io.SetClipboardTextFn = [](void* /*user*/, const char* text) {
    currentDesktop->setClipboard(withoutStandIns(text));
  };
  InputFeeder().prepare();
  // From 1.92, ImGui itself rasterises fonts at the framebuffer's density.
#if IMGUI_VERSION_NUM >= 19200
  const float pixels = std::round(fontPixels * display.scale);
#else
  const float pixels = std::round(fontPixels * display.scale * display.density);
  io.FontGlobalScale = 1 / display.density;
#endif
  addFonts(pixels);
  applyTheme(ImGui::GetStyle());
  ImGui::GetStyle().ScaleAllSizes(display.scale);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  forgetShapedLabels();
  deleteRetiredTextures();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

bool Gui::suits(const Display& display) const {
  return display.pixels == Size() ||
         (display.scale == display_.scale && display.density == display_.density);
}

void Gui::beginFrame(const Display& display, Desktop& desktop, std::span<const InputEvent> events,
                     double elapsed) {
  currentDesktop = &desktop;
  deleteRetiredTextures();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {display.units().x, display.units().y};
  io.DisplayFramebufferScale = {display.density, display.density};
  io.DeltaTime = static_cast<float>(std::max(elapsed, 1e-5));
  for (const InputEvent& event : events) {
    std::visit(InputFeeder(), event);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

std::vector<ImDrawList*> Gui::endFrame() {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
#if IMGUI_VERSION_NUM >= 18973
  return {data.CmdLists.begin(), data.CmdLists.end()};
#else
  return {data.CmdLists, data.CmdLists + data.CmdListsCount};
#endif
}

void Gui::draw(std::vector<ImDrawList*> lists) {
  if (lists.empty()) {
    return;
  }
  ImDrawData part = *ImGui::GetDrawData();
#if IMGUI_VERSION_NUM >= 18973
  part.CmdLists.clear();
  part.CmdListsCount = part.TotalVtxCount = part.TotalIdxCount = 0;
  for (ImDrawList* list : lists) {
    part.AddDrawList(list);
  }
#else
  part.CmdListsCount = static_cast<int>(lists.size());
  part.CmdLists = lists.data();
#endif
  ImGui_ImplOpenGL3_RenderDrawData(&part);
}

Cursor Gui::cursor() {
  switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_None: return Cursor::none;
    case ImGuiMouseCursor_TextInput: return Cursor::text;
    case ImGuiMouseCursor_ResizeEW: return Cursor::sideways;
    case ImGuiMouseCursor_ResizeNS: return Cursor::upright;
    case ImGuiMouseCursor_Hand: return Cursor::hand;
    default: return Cursor::arrow;
  }
}

}  // namespace spindrift::ui
