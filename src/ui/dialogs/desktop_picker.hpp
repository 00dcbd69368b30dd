#pragma once

#include "ui/core/workspace.hpp"

namespace spindrift::ui {

/// Asks for a file through the desktop's own chooser, without blocking the window.
class DesktopPicker {
 public:
  /// The desktop's chooser cannot suggest a name in a folder that does not exist yet.
  static bool suits(const Workspace& workspace, const FileRequest& request);

  DesktopPicker(Workspace& workspace, const std::filesystem::path& folder,
                const FileRequest& request);

  /// Empty while the chooser is open.
  [[nodiscard]] const std::optional<FileAnswer>& poll();

 private:
  Task choosing_;
  std::optional<FileAnswer> answer_;
};

/// Acts on a path from that chooser. It asks first if the path would replace anything that the
/// chooser could not have asked about.
void usePickedFile(Workspace& workspace, const FileRequest& request, std::filesystem::path path);

/// The folder in which such a file was last chosen. A scene is not saved where its logo came from.
std::filesystem::path& rememberedFolder(Workspace& workspace, const FileRequest& request);

}  // namespace spindrift::ui
