#pragma once

#include <span>
#include <string>
#include <vector>

// The pages of docs/, which are compiled in. This reads only the Markdown that they use.
namespace spindrift::ui {

struct ManualBlock {
  enum class Kind { heading, paragraph, listItem, code, table };

  Kind kind = Kind::paragraph;
  std::string text{};
  std::vector<std::vector<std::string>> rows{};  ///< A table's, of which the first is its head.
};

struct ManualPage {
  std::string title;
  std::vector<ManualBlock> blocks;
};

/// Emphasis, links and pictures lose their marks.
ManualPage parseManualPage(std::string_view markdown);
/// The tour and the window come first.
std::span<const ManualPage> manualPages();

}  // namespace spindrift::ui
