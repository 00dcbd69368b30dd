#pragma once

#include "ui/core/workspace.hpp"
#include "ui/player/texture.hpp"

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

/// Shows the pages of docs/ as plain text.
class ManualWindow {
 public:
  void draw(bool& open);

 private:
  std::size_t page_ = 0;
};

}  // namespace spindrift::ui
