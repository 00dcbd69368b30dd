#include "base/win32.hpp"
// win32.hpp must come before this header.
#include <commdlg.h>

#include "ui/shell/file_chooser.hpp"

namespace spindrift::ui {

/// Windows disables the parent while its chooser is open, so nothing can ask for a stop.
FileAnswer chooseOnDesktop(const FileQuery& query, std::uintptr_t parent,
                           const std::atomic<bool>& /*stop*/) {
  constexpr std::size_t longestPath = 32'768;
  std::wstring patterns;
  for (const std::string& extension : query.extensions) {
    patterns += (patterns.empty() ? L"*" : L";*") + win32::wide(extension);
  }
  const std::wstring filter = patterns + L'\0' + patterns + L'\0';
  const std::wstring title = win32::wide(query.title);
  const std::wstring extension = win32::wide(query.extensions.front().substr(1));
  const std::filesystem::path folder = std::filesystem::path(query.folder).make_preferred();
  std::wstring name = win32::wide(query.suggestedName);
  name.resize(longestPath);

  const bool writes = !query.suggestedName.empty();
  OPENFILENAMEW dialog{sizeof dialog};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the number was made from this handle.
  dialog.hwndOwner = reinterpret_cast<HWND>(parent);
  dialog.lpstrFilter = filter.c_str();
  dialog.lpstrFile = name.data();
  dialog.nMaxFile = longestPath;
  dialog.lpstrInitialDir = folder.empty() ? nullptr : folder.c_str();
  dialog.lpstrTitle = title.c_str();
  dialog.lpstrDefExt = extension.c_str();
  dialog.Flags = OFN_NOCHANGEDIR | (writes ? OFN_OVERWRITEPROMPT : OFN_FILEMUSTEXIST);
  if ((writes ? GetSaveFileNameW(&dialog) : GetOpenFileNameW(&dialog)) != 0) {
    return {true, name.c_str()};
  }
  return {CommDlgExtendedError() == 0};
}

}  // namespace spindrift::ui
