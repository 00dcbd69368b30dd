#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

// The pages of docs/, which are compiled in. This reads only the Markdown that they use.
namespace spindrift::ui {

/// A run of text in one style.
struct ManualSpan {
  std::string text{};
  bool isCode = false;
  bool isStrong = false;
  std::string link{};  ///< Such as shows.md#takes.

  bool operator==(const ManualSpan&) const = default;
};
using ManualText = std::vector<ManualSpan>;

std::string plainTextOf(const ManualText& text);

struct ManualBlock {
  enum class Kind { heading, paragraph, listItem, code, table, picture };

  Kind kind = Kind::paragraph;
  /// The code, the picture's path, a list item's bullet or number, or what links call a heading.
  std::string detail{};
  ManualText text{};
  std::vector<std::vector<ManualText>> rows{};  ///< A table's, of which the first is its head.
};

struct ManualPage {
  std::string file;
  std::string title;
  std::vector<ManualBlock> blocks;
};

ManualPage parseManualPage(std::string_view file, std::string_view markdown);
/// In the order in which they are read.
std::span<const ManualPage> manualPages();

struct ManualPlace {
  std::size_t page = 0;
  std::size_t block = 0;
};
/// Where a link on a page leads, if that is in the manual.
std::optional<ManualPlace> targetOf(std::string_view link, std::size_t fromPage);

/// The file of a picture block. It is empty for a drawing or an animation, which are left out.
std::string_view bytesOfPicture(const ManualBlock& picture);

}  // namespace spindrift::ui
