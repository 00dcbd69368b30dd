#pragma once

#include <map>

#include "ui/core/manual.hpp"
#include "ui/core/workspace.hpp"
#include "ui/player/texture.hpp"
#include "ui/widgets/theme.hpp"

// The windows that float over the stage, and leave everything else in use.
namespace spindrift::ui {

/// Shows the current document's comparison of the backends, if it has one.
class ComparisonWindow {
 public:
  void draw(Document& document);

 private:
  void showReport(const ComparisonReport& report) const;

  std::weak_ptr<const ComparisonReport> shown_;
  std::array<Texture, 3> pictures_;
};

/// Shows the pages of docs/.
class ManualWindow {
 public:
  void draw(Workspace& workspace);

 private:
  void showPage(Desktop& desktop);
  void showBlock(const ManualBlock& block, Desktop& desktop);
  void showText(const ManualText& text, ImU32 color = theme::text);
  void showCode(const std::string& code, Desktop& desktop);
  void showTable(const ManualBlock& table);
  void showPicture(const ManualBlock& picture);

  std::size_t page_ = 1;  ///< The tour, as a user who is here needs no help with installing.
  std::optional<ManualPlace> followedLink_;
  std::map<const ManualBlock*, Texture> pictures_;  ///< Those of the page that shows.
};

}  // namespace spindrift::ui
