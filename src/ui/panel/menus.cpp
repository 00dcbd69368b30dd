#include "ui/panel/menus.hpp"

#include <algorithm>

#include "ui/core/files.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

/// A menu item that shows a name of the user's.
bool fileItem(const void* id, const std::string& name, const std::string& help) {
  ImGui::PushID(id);
  const bool picked = ImGui::Selectable("##file", false, 0, {std::max(widthOf(name), em(14)), 0});
  named(name);
  drawTextIn(Box::ofItem().grown(-em(0.1F)), name, theme::text);
  tooltip(help);
  ImGui::PopID();
  return picked;
}

void listRecentFiles(Workspace& workspace) {
  for (const std::filesystem::path& file : workspace.recent) {
    if (fileItem(&file, file.filename().string(), file.string())) {
      workspace.defer([&workspace, file] { openFile(workspace, file.string()); });
    }
  }
}

void unsavedMenu(Workspace& workspace) {
  std::vector<std::shared_ptr<Document>> others = workspace.documents();
  std::erase_if(others,
                [&](const auto& each) { return each == workspace.current() || !each->unsaved(); });
  const auto list = [&] {
    for (const std::shared_ptr<Document>& other : others) {
      if (fileItem(other.get(), other->title(), other->file().path().string())) {
        workspace.defer([&workspace, other] { workspace.open(other); });
      }
    }
  };
  menu("Unsaved scenes", list, !others.empty());
}

}  // namespace

void menuBar(Workspace& workspace) {
  if (!ImGui::BeginMenuBar()) {
    return;
  }
  for (const char* name : menuNames) {
    menu(name, [&] {
      for (const Command& command : commands()) {
        if (command.menu == name) {
          commandItem(workspace, command);
        }
        if (command.menu == name && command.id == "open") {
          menu(
              "Open recent", [&] { listRecentFiles(workspace); }, !workspace.recent.empty());
          unsavedMenu(workspace);
        }
      }
    });
  }
  ImGui::EndMenuBar();
}

}  // namespace spindrift::ui
