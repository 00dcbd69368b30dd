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
  ManualText text{};
  std::string anchor{};                         ///< What links call a heading.
  std::string bullet{};                         ///< Or a list item's number.
  std::string path{};                           ///< A picture's.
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

  bool operator==(const ManualPlace&) const = default;
};
/// Where a link on a page leads, if that is in the manual.
std::optional<ManualPlace> targetOf(std::string_view link, std::size_t fromPage);

/// The place of the first page that a user of the window needs.
ManualPlace startOfManual();

struct ManualMatch {
  std::string heading;
  ManualPlace place;
};
/// What a search looks for, in lower case.
std::vector<std::string> searchWordsOf(std::string_view typed);
/// The sections that hold all of these words, each at its first block with the most of them.
std::vector<ManualMatch> searchManual(std::span<const ManualPage> pages,
                                      std::span<const std::string> words);

/// The file of a picture block. Drawings and animations are not compiled in.
std::optional<std::string_view> bytesOfPicture(const ManualBlock& picture);

}  // namespace spindrift::ui
