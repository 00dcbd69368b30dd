#include "ui/dialogs/desktop_picker.hpp"

#include <fmt/format.h>

#include "base/file.hpp"

namespace spindrift::ui {

bool DesktopPicker::suits(const Workspace& workspace, const FileRequest& request) {
  return workspace.desktop.chooseFile && request.suggestedName.find('/') == std::string::npos;
}

DesktopPicker::DesktopPicker(Workspace& workspace, const std::filesystem::path& folder,
                             const FileRequest& request) {
  const FileQuery query{request.title, request.extensions, folder, request.suggestedName};
  choosing_ = workspace.runner.start(
      {}, [this, query, choose = workspace.desktop.chooseFile](Task::Control& control) {
        return [this, answer = choose(query, control.cancelled)] { answer_ = answer; };
      });
  // A desktop without a chooser says so at once, and the built-in one then shows without a flicker.
  choosing_.poll([this](const std::string& /*error*/) { answer_.emplace(); }, 0.1);
}

const std::optional<FileAnswer>& DesktopPicker::poll() {
  choosing_.poll([this](const std::string& /*error*/) { answer_.emplace(); });
  return answer_;
}

std::filesystem::path& rememberedFolder(Workspace& workspace, const FileRequest& request) {
  const bool isAsset =
      request.suggestedName.empty() && std::ranges::count(request.extensions, ".toml") == 0;
  return isAsset ? workspace.assetFolder : workspace.settings.folder;
}

void usePickedFile(Workspace& workspace, const FileRequest& request, std::filesystem::path path) {
  std::error_code absent;
  const bool writes = !request.suggestedName.empty();
  const bool completed = writes && std::ranges::count(request.extensions, extensionOf(path)) == 0;
  path += completed ? request.extensions.front() : "";
  rememberedFolder(workspace, request) = path.parent_path();
  const bool exists = std::filesystem::exists(path, absent);
  const bool replaces = writes && (request.replaces ? request.replaces(path) : exists);
  const bool warns = !request.warning.empty() && path.filename() == request.suggestedName;
  if (!replaces || (exists && !completed && !warns)) {
    return request.use(path);
  }
  workspace.ask(Question{
      "Replace it?",
      warns ? request.warning : fmt::format("The name {} is in use.", path.filename().string()),
      {{"Replace", [use = request.use, path] { use(path); }}, {"Cancel"}}});
}

}  // namespace spindrift::ui
