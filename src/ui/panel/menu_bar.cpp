#include "ui/panel/menu_bar.hpp"

#include "ui/core/opening.hpp"
#include "ui/core/saving.hpp"
#include "ui/widgets/command_widgets.hpp"
#include "ui/widgets/text_box.hpp"

namespace spindrift::ui {

namespace {

bool fileItem(const void* id, const std::string& name, const std::string& help) {
  ImGui::PushID(id);
  const bool picked = listItem(name);
  tooltip(help);
  ImGui::PopID();
  return picked;
}

void recentMenu(Workspace& workspace) {
  menu("Open recent", !workspace.recent.empty(), [&] {
    for (const std::filesystem::path& file : workspace.recent) {
      if (fileItem(&file, file.filename().string(), file.string())) {
        workspace.defer([&workspace, file] { openFile(workspace, file.string()); });
      }
    }
  });
}

void unsavedMenu(Workspace& workspace) {
  std::vector<std::shared_ptr<Document>> others = workspace.documents();
  std::erase_if(others,
                [&](const auto& each) { return each == workspace.current() || !each->unsaved(); });
  menu("Unsaved scenes", !others.empty(), [&] {
    for (const std::shared_ptr<Document>& other : others) {
      if (fileItem(other.get(), other->title(), other->file().path().string())) {
        const Then open = [&workspace, other] { workspace.open(other); };
        const bool isOtherShow = isShow(other->scene()) && other != workspace.setList.show;
        workspace.defer([=, &workspace] { isOtherShow ? leaveShow(workspace, open) : open(); });
      }
    }
  });
}

void listMenus(Workspace& workspace) {
  for (const char* name : menuNames) {
    menu(name, true, [&] {
      for (const Command& command : commands()) {
        if (command.menu == name) {
          commandItem(workspace, command);
        }
        if (command.menu == name && command.id == "open") {
          recentMenu(workspace);
          unsavedMenu(workspace);
        }
      }
    });
  }
}

void titleButton(Workspace& workspace, float width) {
  const Document& document = workspace.document();
  const std::string title = document.title() + (document.unsaved() ? " (edited)" : "");
  bindCommand(workspace, "gallery", textButton("gallery", title, {width, 0}), "Open the gallery");
  const Box box = Box::ofItem();
  if (widthOf(title) + em(4) < width) {
    drawIcon(*ImGui::GetWindowDrawList(), Icon::gallery, {box.low.x + em(1), box.center().y},
             theme::quiet);
  }
}

void searchField(Workspace& workspace, float width) {
  std::string& search = workspace.window.search;
  if (std::exchange(workspace.window.wantsSearch, false)) {
    focusNextBox();
  }
  ImGui::SetNextItemWidth(width - em(1.6F));
  textBox("##search", search, {"Find a property", ImGuiInputTextFlags_AutoSelectAll});
  named("search");
  ImGui::SameLine(0, 0);
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  if (iconButton("clear", search.empty() ? Icon::search : Icon::close, theme::quiet)) {
    workspace.window.wantsSearch = search.empty();
    search.clear();
  }
  ImGui::PopStyleColor();
}

}  // namespace

void menuBar(Workspace& workspace, const Box& box) {
  // ImGui makes a menu bar as high as a framed item, so this padding makes it fill the box.
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding.x, (box.height() - em(1)) / 2});
  docked("bar", box, ImGuiWindowFlags_MenuBar, [&] {
    if (!ImGui::BeginMenuBar()) {
      return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
    listMenus(workspace);
    const float left = ImGui::GetCursorScreenPos().x + em(0.5F);
    const float exportLeft = box.high.x - em(6.3F);
    const float searchWidth = std::min(em(17), (exportLeft - left) * 0.55F);
    const float titleWidth = std::min(em(18), exportLeft - searchWidth - left - em(0.8F));
    const auto placeAt = [&](float x) {
      ImGui::SetCursorScreenPos({x, std::floor(box.center().y - ImGui::GetFrameHeight() / 2)});
    };
    if (titleWidth > em(2)) {
      placeAt(std::max(left, std::min(box.center().x - em(12),
                                      exportLeft - searchWidth - em(0.8F) - titleWidth)));
      titleButton(workspace, titleWidth);
      placeAt(exportLeft - searchWidth - em(0.3F));
      searchField(workspace, searchWidth);
      placeAt(exportLeft);
      ImGui::PushStyleColor(ImGuiCol_Button, theme::chosen);
      bindCommand(workspace, "export", textButton("Export", "Export…", {em(5.5F), 0}));
      ImGui::PopStyleColor();
    }
    ImGui::PopStyleVar();
    ImGui::EndMenuBar();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(box.low, box.high);
    list.AddRectFilled({box.low.x, box.high.y - 1}, box.high, theme::line);
    list.PopClipRect();
  });
  ImGui::PopStyleVar(2);
}

}  // namespace spindrift::ui
