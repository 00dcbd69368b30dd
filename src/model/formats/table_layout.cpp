#include "model/formats/table_layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/formats/table_row.hpp"
#include "model/input.hpp"

namespace spindrift {

namespace {

using TableFields = std::vector<std::string_view>;
using ColumnNames = std::vector<std::string>;

constexpr std::string_view headerAdvice = "add a first line that names the columns, such as x,y,z";

TableFields fieldsOf(std::string_view line, char delimiter) {
  TableFields fields;
  if (!commentIn(line)) {
    splitRow(line, delimiter, fields);
  }
  return fields;
}

bool isNumeric(std::string_view field) { return parseField(field).has_value(); }

/// A field such as "1 2 3" shows that the row was split at the wrong delimiter.
bool holdsSeveralNumbers(std::string_view field) {
  const std::string_view first = takeWord(field);
  return isNumeric(first) && isNumeric(takeWord(field));
}

/// The first delimiter that splits many lines into numbers. Spaces come last, as labels have them.
char delimiterOf(std::span<const std::string> lines) {
  constexpr std::array delimiters{';', '\t', ',', '|', ' '};
  std::array<std::ptrdiff_t, delimiters.size()> rows{};
  for (std::size_t i = 0; i < delimiters.size(); ++i) {
    rows[i] = std::ranges::count_if(lines, [&](const std::string& line) {
      const TableFields fields = fieldsOf(line, delimiters[i]);
      return std::ranges::count_if(fields, isNumeric) >= 3 &&
             std::ranges::none_of(fields, holdsSeveralNumbers);
    });
  }
  const std::ptrdiff_t most = std::ranges::max(rows);
  if (most == 0) {
    throw InputError(
        "found no rows of three numbers; a point needs x, y and z, without thousands separators");
  }
  const auto enough = [&](std::ptrdiff_t count) { return 2 * count > most; };
  return delimiters[std::ranges::find_if(rows, enough) - rows.begin()];
}

/// The rows of the first lines, and which of their columns hold numbers.
struct TableSample {
  std::size_t firstLine = 0;
  std::size_t columns = 0;
  std::vector<TableFields> rows;
  std::vector<std::size_t> numeric;

  template <class Test>
  [[nodiscard]] bool all(std::size_t column, const Test& test) const {
    return std::ranges::all_of(rows, [&](const TableFields& row) {
      const double value = parseField(row[column]).value_or(NAN);
      return !std::isfinite(value) || test(value);
    });
  }
};

TableSample sampleOf(std::span<const std::string> lines, char delimiter) {
  std::vector<std::pair<std::size_t, TableFields>> candidates;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (TableFields row = fieldsOf(lines[i], delimiter);
        std::ranges::count_if(row, isNumeric) >= 3) {
      candidates.emplace_back(i, std::move(row));
    }
  }
  // A title may hold numbers too, so a row in the middle is the pattern.
  TableSample sample{.columns = candidates[candidates.size() / 2].second.size()};
  for (std::size_t column = 0; column < sample.columns; ++column) {
    const auto numbers = std::ranges::count_if(candidates, [&](const auto& candidate) {
      return column < candidate.second.size() && isNumeric(candidate.second[column]);
    });
    if (2 * numbers >= std::ssize(candidates)) {
      sample.numeric.push_back(column);
    }
  }
  const auto isRow = [&](const auto& candidate) {
    const TableFields& row = candidate.second;
    return std::ranges::all_of(sample.numeric, [&](std::size_t column) {
      return column >= row.size() || isNumeric(row[column]) || isMissingValue(row[column]);
    });
  };
  const auto first = std::ranges::find_if(candidates, isRow);
  for (auto at = first; at != candidates.end(); ++at) {
    if (at->second.size() == sample.columns) {
      sample.rows.push_back(at->second);
    }
  }
  if (sample.rows.empty() || sample.numeric.size() < 3) {
    throw InputError("its rows do not have their numbers in the same columns");
  }
  sample.firstLine = first->first;
  return sample;
}

/// Keeps only the letters and digits of each name, and drops units such as (m).
ColumnNames namesIn(std::string_view line, char delimiter) {
  TableFields fields;
  splitRow(line, delimiter, fields);
  ColumnNames names;
  for (const std::string_view field : fields) {
    const std::size_t unit = field.find_first_of("([");
    if (unit != 0 || delimiter != ' ') {
      std::string& name = names.emplace_back(lowerCase(field.substr(0, unit > 0 ? unit : 64)));
      std::erase_if(name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    }
  }
  return names;
}

/// The column with the earliest of `words`, in which a question mark stands for `letter`.
std::optional<std::size_t> columnNamed(const ColumnNames& names, std::string_view words,
                                       char letter = '?') {
  for (std::string word; !(word = takeWord(words)).empty();) {
    std::ranges::replace(word, '?', letter);
    if (const auto found = std::ranges::find(names, word); found != names.end()) {
      return found - names.begin();
    }
  }
  return std::nullopt;
}

using FoundColumns = std::array<std::optional<std::size_t>, 3>;

FoundColumns columnsNamed(const ColumnNames& names, std::string_view patterns,
                          std::string_view letters, const std::array<std::string_view, 3>& words) {
  FoundColumns found;
  for (int i = 0; i < 3; ++i) {
    found[i] = columnNamed(names, fmt::format("{} {}", patterns, words[i]), letters[i]);
  }
  return found;
}

std::optional<ColumnTriple> complete(const FoundColumns& found) {
  const auto [a, b, c] = found;
  return a && b && c ? std::optional(ColumnTriple{*a, *b, *c}) : std::nullopt;
}

FoundColumns axesNamed(const ColumnNames& names) {
  return columnsNamed(names, "? ?m ?mm p? pos? ?pos position? point? ?coord coord? ?coordinate",
                      "xyz",
                      {"points0 easting east e", "points1 northing north n",
                       "points2 elevation elev height altitude alt h"});
}

/// Takes the columns from a line before the rows, if that line is a header.
bool readHeader(std::string_view line, const TableSample& sample, TableLayout& layout) {
  const std::optional<std::string_view> comment = commentIn(line);
  ColumnNames names = namesIn(comment.value_or(line), layout.delimiter);
  for (const char other : {',', ';', ' '}) {
    names = names.size() > 1 ? names : namesIn(comment.value_or(line), other);
  }
  const bool trailing =
      std::ranges::all_of(sample.rows, [](const TableFields& row) { return row.back().empty(); });
  const bool fits = names.size() == sample.columns ||
                    (trailing && names.size() + 1 == sample.columns) ||
                    (names.size() == sample.columns + 1 && names.back().empty());
  const FoundColumns axes = axesNamed(names);
  const std::optional<ColumnTriple> position = complete(axes);
  if (position && fits) {
    layout.position = *position;
    layout.color = complete(columnsNamed(names, "? color? colour? rgb?", "rgb",
                                         {"red rgb0", "green rgb1", "blue rgb2"}));
    layout.normal = complete(
        columnsNamed(names, "n? normal? norm?", "xyz", {"normals0", "normals1", "normals2"}));
    return true;
  }
  if (position && !comment && (layout.delimiter != ' ' || std::ranges::min(*position) == 0)) {
    throw InputError("its header names {} columns, but its rows have {}{}", names.size(),
                     sample.columns,
                     layout.delimiter == ',' && names.size() < sample.columns
                         ? "; with decimal commas, separate the columns with semicolons"
                         : "");
  }
  if (fits && columnNamed(names, "lat latitude") && columnNamed(names, "lon long lng longitude")) {
    throw InputError("latitude and longitude are angles; export it in a projection such as UTM");
  }
  const bool namesAnAxis = std::ranges::any_of(axes, [](auto axis) { return axis.has_value(); });
  if (fits && !comment &&
      (layout.delimiter == ' ' ? axes[0] && axes[1] : namesAnAxis || sample.numeric.size() > 3) &&
      !names[1].empty()) {
    throw InputError("its header, '{}', must name the columns x, y and z", printable(line, 80));
  }
  return false;
}

/// Whether 1,5,2,25,-3,05 is more likely to be three numbers than six.
bool hasSplitDecimals(const TableSample& sample) {
  bool sign = false;
  for (const TableFields& row : sample.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].find_first_not_of(i % 2 == 0 ? "-0123456789" : "0123456789") !=
          std::string_view::npos) {
        return false;
      }
      sign = sign || (i % 2 == 1 ? row[i].size() > 1 && row[i][0] == '0'
                                 : row[i] == "-0" || (i == 4 && row[i].starts_with('-')));
    }
  }
  return sign && sample.columns >= 6;
}

bool countsRows(const TableSample& sample, std::size_t column) {
  double previous = NAN;
  return sample.rows.size() >= 3 && sample.all(column, [&](double value) {
    const double step = value - std::exchange(previous, value);
    return value == std::floor(value) && (std::isnan(step) || step == 1);
  });
}

/// Rows of only zeros and ones are taken for colours.
bool holdsNormals(const TableSample& sample, const ColumnTriple& columns) {
  bool unlikeColors = false;
  for (const TableFields& row : sample.rows) {
    double square = 0;
    for (const std::size_t column : columns) {
      const double value = parseField(row[column]).value_or(0);
      square += value * value;
      unlikeColors = unlikeColors || (value != 0 && value != 1);
    }
    if (square != 0 && std::abs(square - 1) > 0.03) {
      return false;
    }
  }
  return unlikeColors;
}

/// Four columns are a colour with an intensity before it, or with an intensity or alpha after it.
std::size_t firstColorOfFour(const TableSample& sample, std::span<const std::size_t> columns,
                             TableLayout& layout) {
  const auto scaleOf = [&](std::size_t column) {
    const auto wholeUpTo = [&](double most) {
      return sample.all(column,
                        [&](double v) { return v >= 0 && v <= most && v == std::floor(v); });
    };
    const bool fraction = sample.all(column, [](double v) { return v >= 0 && v <= 1; });
    return fraction ? 1 : wholeUpTo(255) ? 255 : wholeUpTo(65535) ? 65535 : 0;
  };
  const int scale = std::max(scaleOf(columns[1]), scaleOf(columns[2]));
  const bool first = scaleOf(columns[0]) == scale;
  if (first != (scaleOf(columns[3]) == scale)) {
    return first ? 0 : 1;
  }
  if (sample.all(columns[3], [&](double value) { return value == scale; })) {
    return 0;
  }
  layout.warnings.push_back(
      fmt::format("column {} was taken for an intensity; if the colours look wrong, {}",
                  columns[0] + 1, headerAdvice));
  return 1;
}

void guessColumns(const TableSample& sample, TableLayout& layout) {
  std::vector<std::size_t> rest = sample.numeric;
  const auto tripleAt = [&](std::size_t i) {
    return ColumnTriple{rest[i], rest[i + 1], rest[i + 2]};
  };
  const auto take = [&](std::size_t i) {
    const ColumnTriple triple = tripleAt(i);
    std::erase_if(rest, [&](std::size_t c) { return c >= triple[0] && c <= triple[2]; });
    return triple;
  };
  if (layout.delimiter == ',' && hasSplitDecimals(sample)) {
    throw InputError(
        "its commas seem to mark both decimals and columns; separate the columns with semicolons");
  }
  if (rest.size() % 3 != 0 && countsRows(sample, rest[0])) {
    throw InputError("its first column may be x or the row's number; {}", headerAdvice);
  }
  // One label may come first. Anything else that was passed over could be a coordinate.
  const auto isLetter = [](unsigned char c) { return c >= 'A'; };
  if (rest[2] > (std::ranges::any_of(sample.rows.back()[0], isLetter) ? 3 : 2) ||
      rest[2] != rest[0] + 2) {
    throw InputError("its first three columns are not all plain numbers; {}", headerAdvice);
  }
  layout.position = take(0);
  for (std::size_t i = 0; i + 3 <= rest.size() && !layout.normal; ++i) {
    if (holdsNormals(sample, tripleAt(i))) {
      layout.normal = take(i);
    }
  }
  if (rest.size() == 3 || rest.size() == 4) {
    layout.color = take(rest.size() == 4 ? firstColorOfFour(sample, rest, layout) : 0);
  } else if (rest.size() > 4) {
    layout.warnings.push_back(fmt::format("its colours were not found; {}", headerAdvice));
  }
}

}  // namespace

TableLayout layoutOf(std::span<const std::string> lines) {
  TableLayout layout{.delimiter = delimiterOf(lines)};
  const TableSample sample = sampleOf(lines, layout.delimiter);
  layout.firstRow = sample.firstLine;
  layout.columns = sample.columns;
  layout.usedColumns = sample.numeric.back() + 1;
  bool named = false;
  const auto before = lines.first(sample.firstLine);
  const auto namesAxes = [&](const std::string& line) {
    return complete(axesNamed(namesIn(line, layout.delimiter))).has_value();
  };
  // Titles and units are judged as headers only if no line names x, y and z.
  const bool anyNamesAxes = std::ranges::any_of(before, namesAxes);
  for (std::size_t i = 0; i < before.size(); ++i) {
    const TableFields fields = fieldsOf(before[i], layout.delimiter);
    if (const std::optional<double> count = parseNumber(trimmed(before[i]))) {
      layout.declaredCount = count;
    } else if (fields.size() == sample.columns && std::ranges::count_if(fields, isNumeric) >= 2) {
      layout.warnings.push_back(fmt::format("line {} is not a point, and was skipped", i + 1));
    } else if (!named && (!anyNamesAxes || namesAxes(before[i]))) {
      named = readHeader(before[i], sample, layout);
    }
  }
  if (!named) {
    guessColumns(sample, layout);
  }
  return layout;
}

}  // namespace spindrift
