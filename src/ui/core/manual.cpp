#include "ui/core/manual.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>

#include "base/lists.hpp"
#include "base/resources.hpp"
#include "base/text.hpp"

namespace spindrift::ui {

namespace {

using BlockKind = ManualBlock::Kind;

constexpr std::string_view manualFolder = "docs/";

/// The target of the link that the text starts with, or an empty text if it starts with none.
std::string_view linkAtStartOf(std::string_view text) {
  const std::size_t middle = text.find("](");
  if (!text.starts_with('[') || middle == std::string_view::npos || text.find('[', 1) < middle) {
    return {};
  }
  const std::string_view target = text.substr(middle + 2);
  return target.substr(0, target.find(')'));
}

ManualText spansOf(std::string_view text) {
  ManualText spans;
  ManualSpan span;
  const auto endSpan = [&] {
    span.text.empty() ? void() : spans.push_back(span);
    span.text.clear();
  };
  for (text = trimmed(text); !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with('`')) {
      endSpan();
      span.isCode = !span.isCode;
    } else if (!span.isCode && text.starts_with("**")) {
      endSpan();
      span.isStrong = !span.isStrong;
      text.remove_prefix(1);
    } else if (!span.isCode && !linkAtStartOf(text).empty()) {
      endSpan();
      span.link = linkAtStartOf(text);
    } else if (!span.isCode && !span.link.empty() && text.starts_with("](")) {
      endSpan();
      text.remove_prefix(std::min(text.find(')'), text.size() - 1));
      span.link.clear();
    } else if (!text.starts_with("\\|")) {
      span.text += text.front();
    }
  }
  endSpan();
  return spans;
}

/// What links call a heading, by GitHub's rule.
std::string anchorOf(const ManualText& heading) {
  std::string anchor = lowerCase(plainTextOf(heading));
  std::ranges::replace(anchor, ' ', '-');
  std::erase_if(anchor, [](unsigned char each) {
    return std::ispunct(each) != 0 && each != '-' && each != '_';
  });
  return anchor;
}

std::vector<ManualText> cellsOf(std::string_view line) {
  std::vector<ManualText> cells;
  for (std::size_t start = 1, at = 1; at < line.size(); ++at) {
    if (line[at] == '|' && line[at - 1] != '\\') {
      cells.push_back(spansOf(line.substr(start, at - start)));
      start = at + 1;
    }
  }
  return cells;
}

BlockKind kindOfLine(std::string_view line) {
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const bool listed =
      line.starts_with("- ") || (digits > 0 && line.substr(digits).starts_with(". "));
  return line.starts_with('#')     ? BlockKind::heading
         : line.starts_with('|')   ? BlockKind::table
         : line.starts_with("```") ? BlockKind::code
         : line.starts_with("![")  ? BlockKind::picture
         : listed                  ? BlockKind::listItem
                                   : BlockKind::paragraph;
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Takes the following lines for as long as they are of this kind.
std::vector<std::string_view> takeLines(std::string_view& text, BlockKind kind) {
  std::vector<std::string_view> lines;
  for (std::string_view rest = text;; text = rest) {
    const std::string_view line = trimmed(takeLine(rest));
    if (line.empty() || kindOfLine(line) != kind) {
      return lines;
    }
    lines.push_back(line);
  }
}

ManualText takeParagraph(std::string_view first, std::string_view& rest) {
  std::string text(first);
  for (const std::string_view line : takeLines(rest, BlockKind::paragraph)) {
    text.append(" ").append(line);
  }
  return spansOf(text);
}

ManualText takeCode(std::string_view& rest) {
  std::string code;
  for (std::string_view line; !rest.empty() && trimmed(line = takeLine(rest)) != "```";) {
    code.append(code.empty() ? "" : "\n").append(line);
  }
  return {{code, true}};
}

/// Reads the block that starts with the line `first`, and takes its other lines from `rest`.
ManualBlock takeBlock(std::string_view first, std::string_view& rest) {
  ManualBlock block{kindOfLine(first)};
  const std::string_view mark = first.substr(0, first.find(' '));
  switch (block.kind) {
    case BlockKind::heading:
      block.text = spansOf(first.substr(mark.size()));
      block.anchor = anchorOf(block.text);
      break;
    case BlockKind::paragraph: block.text = takeParagraph(first, rest); break;
    case BlockKind::listItem:
      block.bullet = mark == "-" ? "•" : mark;
      block.text = takeParagraph(first.substr(mark.size()), rest);
      break;
    case BlockKind::code: block.text = takeCode(rest); break;
    case BlockKind::table:
      block.rows = vectorOf<std::vector<ManualText>>(takeLines(rest, block.kind), cellsOf);
      block.rows.at(0) = cellsOf(first);  // In place of the rule under the head.
      break;
    case BlockKind::picture: block.path = linkAtStartOf(first.substr(1)); break;
  }
  return block;
}

std::string lowerCaseOf(const ManualBlock& block) {
  std::string all = plainTextOf(block.text);
  for (const std::vector<ManualText>& row : block.rows) {
    for (const ManualText& cell : row) {
      all.append(" ").append(plainTextOf(cell));
    }
  }
  return lowerCase(all);
}

/// The index of the first block that holds the most words, if the section and its page's title
/// hold them all.
std::optional<std::size_t> matchIn(const ManualPage& page, std::span<const ManualBlock> section,
                                   std::span<const std::string> words) {
  const auto countIn = [&](const std::string& text) {
    return std::ranges::count_if(
        words, [&](const std::string& word) { return text.find(word) != std::string::npos; });
  };
  std::string all = lowerCase(page.title);
  std::vector<std::ptrdiff_t> counts;
  for (const ManualBlock& block : section) {
    const std::string text = lowerCaseOf(block);
    counts.push_back(countIn(text));
    all.append(" ").append(text);
  }
  if (words.empty() || countIn(all) < std::ssize(words)) {
    return std::nullopt;
  }
  return std::ranges::max_element(counts) - counts.begin();
}

}  // namespace

std::string plainTextOf(const ManualText& text) {
  std::string plain;
  std::ranges::for_each(text, [&](const ManualSpan& span) { plain += span.text; });
  return plain;
}

ManualPage parseManualPage(std::string_view file, std::string_view markdown) {
  std::vector<ManualBlock> blocks;
  while (!markdown.empty()) {
    if (const std::string_view line = trimmed(takeLine(markdown)); !line.empty()) {
      blocks.push_back(takeBlock(line, markdown));
    }
  }
  return {std::string(file), plainTextOf(blocks.at(0).text), blocks};
}

std::span<const ManualPage> manualPages() {
  static const std::vector<ManualPage> pages = [] {
    std::vector<ManualPage> all;
    for (const auto& [name, bytes] : resources()) {
      if (name.starts_with(manualFolder) && name.ends_with(".md") && name != "docs/README.md") {
        all.push_back(parseManualPage(name.substr(manualFolder.size()), bytes));
      }
    }
    // The manual's first page links to all the others, in the order in which they are read.
    const std::string_view contents = resource("docs/README.md");
    std::ranges::sort(all, {},
                      [&](const ManualPage& page) { return contents.find("(" + page.file); });
    return all;
  }();
  return pages;
}

std::optional<ManualPlace> targetOf(std::string_view link, std::size_t fromPage) {
  const std::span<const ManualPage> pages = manualPages();
  const std::string_view file = link.substr(0, link.find('#'));
  const std::string_view anchor = link.substr(std::min(file.size() + 1, link.size()));
  const auto page =
      std::ranges::find(pages, file.empty() ? pages[fromPage].file : file, &ManualPage::file);
  if (page == pages.end()) {
    return std::nullopt;
  }
  const auto heading = std::ranges::find_if(page->blocks, [&](const ManualBlock& block) {
    return block.kind == BlockKind::heading && (anchor.empty() || block.anchor == anchor);
  });
  if (heading == page->blocks.end()) {
    return std::nullopt;
  }
  return ManualPlace{static_cast<std::size_t>(page - pages.begin()),
                     static_cast<std::size_t>(heading - page->blocks.begin())};
}

ManualPlace startOfManual() { return targetOf("tour.md", 0).value(); }

std::vector<std::string> searchWordsOf(std::string_view typed) {
  std::istringstream words(lowerCase(typed));
  return {std::istream_iterator<std::string>(words), {}};
}

std::vector<ManualMatch> searchManual(std::span<const ManualPage> pages,
                                      std::span<const std::string> words) {
  constexpr std::size_t blocksUnderHeading = 2;  // These are in view when their heading is.
  std::vector<ManualMatch> matches;
  for (std::size_t page = 0; page < pages.size(); ++page) {
    const std::span<const ManualBlock> blocks = pages[page].blocks;
    for (std::size_t start = 0, end = 1; start < blocks.size(); start = end++) {
      while (end < blocks.size() && blocks[end].kind != BlockKind::heading) {
        ++end;
      }
      if (const std::optional<std::size_t> at =
              matchIn(pages[page], blocks.subspan(start, end - start), words)) {
        matches.push_back({plainTextOf(blocks[start].text),
                           {page, *at <= blocksUnderHeading ? start : start + *at}});
      }
    }
  }
  return matches;
}

std::optional<std::string_view> bytesOfPicture(const ManualBlock& picture) {
  return findResource(std::string(manualFolder) + picture.path);
}

}  // namespace spindrift::ui
