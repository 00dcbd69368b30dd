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
  /// While the manual has the focus, it takes the keys that scroll and find. Returns whether it
  /// did.
  bool takeKey(std::string_view shortcut);

 private:
  void goTo(ManualPlace place);
  /// Goes there, and lets Back return.
  void visit(ManualPlace place);
  void showSearchBox();
  void showContents();
  void showPages();
  void showMatches();
  void showPage(Desktop& desktop);
  void showBlock(const ManualBlock& block, Desktop& desktop);
  void showText(const ManualText& text, ImU32 color = theme::text, float hangingIndent = 0);
  void showCode(const ManualText& code, Desktop& desktop);
  void showTable(const ManualBlock& table);
  void showPicture(const ManualBlock& picture);

  ManualPlace place_ = startOfManual();  ///< The block at the top of the window.
  int framesToScroll_ = 0;               ///< For how much longer the page is scrolled to `place_`.
  float pageWidth_ = 0;
  float screensToScroll_ = 0;
  bool focused_ = false;
  bool wantsSearch_ = false;
  std::string search_;
  std::vector<std::string> searchWords_;
  std::vector<ManualMatch> matches_;
  std::optional<ManualPlace> clickedLink_;
  std::vector<ManualPlace> history_;
  std::map<const ManualBlock*, Texture> pictures_;  ///< Those of the page that shows.
};

}  // namespace spindrift::ui
