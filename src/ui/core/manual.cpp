#include "ui/core/manual.hpp"

#include <algorithm>

#include "base/resources.hpp"
#include "base/text.hpp"

namespace spindrift::ui {

namespace {

using BlockKind = ManualBlock::Kind;

std::string withoutMarks(std::string_view text) {
  std::string plain;
  bool inCode = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    const std::size_t target = rest.find("](");
    const bool opensLink =
        rest.starts_with('[') && target != std::string_view::npos && rest.find('[', 1) > target;
    if (rest.starts_with('`')) {
      inCode = !inCode;
    } else if (!inCode && (rest.starts_with("![") || rest.starts_with("]("))) {
      at += std::min(rest.find(')', target), rest.size());
    } else if (!inCode && rest.starts_with("**")) {
      ++at;
    } else if (!rest.starts_with("\\|") && (inCode || !opensLink)) {
      plain += rest.front();
    }
  }
  return std::string(trimmed(plain));
}

std::vector<std::string> cellsOf(std::string_view line) {
  std::vector<std::string> cells;
  for (std::size_t start = 1, at = 1; at < line.size(); ++at) {
    if (line[at] == '|' && line[at - 1] != '\\') {
      cells.push_back(withoutMarks(line.substr(start, at - start)));
      start = at + 1;
    }
  }
  return cells;
}

BlockKind kindOfLine(std::string_view line) {
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const bool listed =
      line.starts_with("- ") || (digits > 0 && line.substr(digits).starts_with(". "));
  return line.starts_with('#')   ? BlockKind::heading
         : line.starts_with('|') ? BlockKind::table
         : listed                ? BlockKind::listItem
                                 : BlockKind::paragraph;
}

}  // namespace

ManualPage parseManualPage(std::string_view markdown) {
  std::vector<ManualBlock> blocks;
  bool inFence = false;
  bool goesOn = false;
  while (!markdown.empty()) {
    const std::string_view whole = markdown.substr(0, markdown.find('\n'));
    const std::string_view line = trimmed(whole);
    markdown.remove_prefix(std::min(whole.size() + 1, markdown.size()));
    const BlockKind kind = kindOfLine(line);
    if (line.starts_with("```")) {
      inFence = !inFence;
      blocks.push_back({BlockKind::code});
    } else if (inFence) {
      blocks.back().text.append(whole).append("\n");
    } else if (!line.empty() && !line.starts_with("|-")) {
      const bool joins = goesOn && (kind == BlockKind::paragraph || kind == BlockKind::table);
      ManualBlock& block = joins ? blocks.back() : blocks.emplace_back(ManualBlock{kind});
      kind == BlockKind::table
          ? block.rows.push_back(cellsOf(line))
          : void(block.text.append(" ").append(line.substr(line.find_first_not_of('#'))));
    }
    goesOn = !line.empty() && !line.starts_with("```") && kind != BlockKind::heading;
  }
  for (ManualBlock& block : blocks) {
    block.text = block.kind == BlockKind::code ? block.text : withoutMarks(block.text);
  }
  std::erase_if(blocks,
                [](const ManualBlock& block) { return block.text.empty() && block.rows.empty(); });
  return {blocks.empty() ? "" : blocks.front().text, blocks};
}

std::span<const ManualPage> manualPages() {
  static const std::vector<ManualPage> pages = [] {
    // The manual's first page links to all the others, in the order in which they are read.
    const std::string_view contents = resource("docs/README.md");
    std::vector<Resource> files;
    std::ranges::copy_if(resources(), std::back_inserter(files), [](const Resource& file) {
      return file.name.starts_with("docs/") && file.name != "docs/README.md";
    });
    std::ranges::sort(files, {}, [&](const Resource& file) {
      return contents.find("(" + std::string(file.name.substr(file.name.find('/') + 1)));
    });
    std::vector<ManualPage> all(files.size());
    std::ranges::transform(files, all.begin(), parseManualPage, &Resource::bytes);
    return all;
  }();
  return pages;
}

}  // namespace spindrift::ui
