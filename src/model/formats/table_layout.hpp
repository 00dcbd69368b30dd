#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace spindrift {

using ColumnTriple = std::array<std::size_t, 3>;

/// How a text file of points is arranged.
struct TableLayout {
  char delimiter = ' ';
  std::size_t firstRow = 0;  ///< The lines before it are titles, a count or a header.
  std::size_t columns = 0;
  std::size_t usedColumns =
      0;  ///< Up to the last that holds numbers. A row may leave out the rest.
  ColumnTriple position{};
  std::optional<ColumnTriple> color;
  std::optional<ColumnTriple> normal;
  std::optional<double> declaredCount;
  std::vector<std::string> warnings;
};

/// Works the layout out from the file's first lines. If the coordinates could be read in more than
/// one way, it throws an InputError that says why.
TableLayout layoutOf(std::span<const std::string> lines);

}  // namespace spindrift
