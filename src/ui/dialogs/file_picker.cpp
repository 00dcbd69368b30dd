#include "ui/dialogs/file_picker.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

#include "base/file.hpp"
#include "base/system.hpp"
#include "ui/widgets/text_box.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace fs = std::filesystem;

FilePicker::FilePicker(const fs::path& folder, FileRequest request)
    : request_(std::move(request)),
      writes_(!request_.suggestedName.empty()),
      name_(request_.suggestedName) {
  std::error_code missing;
  enter(fs::is_directory(folder, missing) ? folder : homeFolder());
  message_ = message_.empty() ? request_.warning : message_;
}

bool FilePicker::hasWantedExtension(const fs::path& path) const {
  return std::ranges::count(request_.extensions, extensionOf(path)) > 0;
}

void FilePicker::enter(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(folder, error);
  entries_.clear();
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    std::error_code unknown;
    const bool isFile = !entry.is_directory(unknown);
    if (const std::string name = entry.path().filename().string();
        !name.starts_with('.') && (!isFile || hasWantedExtension(name))) {
      entries_.push_back({isFile, name});
    }
  }
  std::sort(entries_.begin(), entries_.end());
  message_ = error ? error.message() : "";
}

/// Returns whether a file was double-clicked.
bool FilePicker::drawEntries() {
  std::optional<Entry> clicked;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Entry& entry = entries_[i];
      const Id id(entry.name);
      const ImVec2 at = ImGui::GetCursorScreenPos();
      if (ImGui::Selectable("##entry", entry.name == name_,
                            ImGuiSelectableFlags_AllowDoubleClick)) {
        clicked = entry;
      }
      named();
      drawText(*ImGui::GetWindowDrawList(), at, entry.name + (entry.isFile ? "" : "/"),
               entry.isFile ? theme::text : theme::accent);
    }
  }
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (clicked && clicked->isFile) {
    name_ = clicked->name;
  } else if (clicked && !twice) {
    enter(folder_ / clicked->name);
  }
  return clicked && clicked->isFile && twice;
}

FilePicker::Outcome FilePicker::accept() {
  fs::path path = name_.starts_with("~/") ? homeFolder() / name_.substr(2) : folder_ / name_;
  std::error_code missing;
  focusName_ = true;
  if (fs::is_directory(path, missing)) {
    enter(path);
    name_.clear();
    return {};
  }
  if (writes_ && !hasWantedExtension(path)) {
    path += request_.extensions.front();
  }
  const bool exists = fs::exists(path, missing);
  const bool replaces = request_.replaces ? request_.replaces(path) : exists;
  if (writes_ && replaces && std::exchange(toReplace_, path) != path) {
    message_ = request_.warning.empty() || name_ != request_.suggestedName
                   ? "That name is in use. Confirm again to replace what is there."
                   : "Confirm again to replace the changes that were made elsewhere.";
    return {};
  }
  if (!writes_ && !exists) {
    message_ = "There is no such file.";
    return {};
  }
  return {true, path};
}

FilePicker::Outcome FilePicker::draw() {
  if (button("Up")) {
    enter(folder_.parent_path());
  }
  ImGui::SameLine();
  if (button("Home")) {
    enter(homeFolder());
  }
  for (const fs::path& drive : drives()) {
    ImGui::SameLine();
    if (button(drive.root_name().string().c_str())) {
      enter(drive);
    }
  }
  ImGui::SameLine();
  text(folder_.string(), theme::quiet);

  ImGui::Separator();
  ImGui::BeginChild("entries", {0, -em(3.6F)});
  bool accepted = drawEntries();
  ImGui::EndChild();
  text(message_, theme::warning);

  // A dialog takes no focus on the frame in which it appears.
  if (focusName_ && !ImGui::IsWindowAppearing()) {
    focusNextBox();
    focusName_ = false;
  }
  ImGui::SetNextItemWidth(-em(10));
  accepted |= textBox("##name", name_,
                      {writes_ ? "A name, or new-folder/name" : "A name or a path",
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll});
  named("name");
  ImGui::SameLine();
  accepted |= button(writes_ ? "Save" : "Open", em(4.6F));
  ImGui::SameLine();
  if (button("Cancel", em(4.6F))) {
    return {true, std::nullopt};
  }
  return accepted ? accept() : Outcome();
}

}  // namespace spindrift::ui
