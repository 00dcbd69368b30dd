#include <cmath>

#include "base/text.hpp"
#include "model/formats/formats.hpp"
#include "model/formats/table_layout.hpp"
#include "model/formats/table_row.hpp"
#include "model/vectors.hpp"

namespace spindrift {

namespace {

constexpr std::size_t layoutLines = 2000;
constexpr std::size_t layoutBytes = std::size_t{1} << 20;

bool isTotalLabel(std::string_view field) {
  if (field.empty() || field[0] < 'A') {
    return false;
  }
  const std::string word = lowerCase(field.substr(0, field.find(':')));
  return word == "total" || word == "totals" || word == "sum";
}

class PointRows {
 public:
  explicit PointRows(TableLayout layout) : layout_(std::move(layout)) {}

  void read(std::string_view line) {
    if (commentIn(line)) {
      return;
    }
    splitRow(line, layout_.delimiter, fields_);
    // A file of several scans has a count before each.
    if (fields_.size() == 1 && layout_.declaredCount && rows_ == *layout_.declaredCount) {
      *layout_.declaredCount += number(0);
      return;
    }
    if (isTotalLabel(fields_[0])) {
      builder_.warn("a row of totals was skipped");
      return;
    }
    requireColumns();
    ++rows_;
    ScanPoint point{triple(layout_.position)};
    if (layout_.normal) {
      point.normal = triple(*layout_.normal);
    }
    if (layout_.color) {
      point.color = checkedColor(triple(*layout_.color));
    }
    builder_.addPoint(point);
  }

  Model finish() && {
    for (const std::string& warning : layout_.warnings) {
      builder_.warn(warning);
    }
    if (layout_.declaredCount && rows_ != *layout_.declaredCount) {
      builder_.warn(
          fmt::format("it declares {} points, but has {}", *layout_.declaredCount, rows_));
    }
    const glm::dvec3 center = glm::abs(builder_.bounds().center());
    const glm::dvec3 half = builder_.bounds().halfSize();
    if (const double across = std::max(half.x, half.y);
        std::max(center.x, center.y) <= 180 && across > 0 && across < 1 && half.z > 500 * across) {
      builder_.warn("x and y seem to be degrees; export it in a projection such as UTM");
    }
    return std::move(builder_).finish(UpAxis::z);
  }

 private:
  /// A delimiter at the end of a row may come and go.
  void requireColumns() {
    while (fields_.size() > layout_.columns && fields_.back().empty()) {
      fields_.pop_back();
    }
    if (fields_.size() < layout_.usedColumns || fields_.size() > layout_.columns ||
        (layout_.delimiter == ' ' && fields_.size() != layout_.columns)) {
      throw InputError("it has {} columns, where other rows have {}{}", fields_.size(),
                       layout_.columns,
                       layout_.delimiter == ',' && fields_.size() > 3
                           ? "; with decimal commas, separate the columns with semicolons"
                           : "");
    }
  }

  double number(std::size_t column) {
    const std::string_view field = column < fields_.size() ? fields_[column] : "";
    const std::optional<double> value = parseField(field);
    if (!value && !isMissingValue(field)) {
      throw InputError("'{}' is not a number", printable(field));
    }
    for (const char letter : field) {
      hasPoints_ = hasPoints_ || letter == '.';
      hasCommas_ = hasCommas_ || letter == ',';
    }
    if (hasPoints_ && hasCommas_) {
      throw InputError("its numbers have both points and commas; remove any thousands separators");
    }
    return value.value_or(NAN);
  }

  glm::dvec3 triple(const ColumnTriple& columns) {
    return {number(columns[0]), number(columns[1]), number(columns[2])};
  }

  glm::vec3 checkedColor(const glm::dvec3& color) {
    if (!allFinite(color)) {
      return noColor;
    }
    if (std::min({color.x, color.y, color.z}) < 0 || largestMagnitude(color) > 65535) {
      builder_.warn("its colours were left out, because they are not all from 0 to 65535");
      builder_.setColorScale(ColorScale::ignored);
      layout_.color.reset();
      return noColor;
    }
    return color;
  }

  TableLayout layout_;
  ModelBuilder builder_;
  std::vector<std::string_view> fields_;
  double rows_ = 0;
  bool hasPoints_ = false;
  bool hasCommas_ = false;
};

std::vector<std::string> firstLinesOf(ModelInput& input) {
  std::vector<std::string> lines;
  std::size_t bytes = 0;
  while (lines.size() < layoutLines && bytes < layoutBytes) {
    const std::optional<std::string_view> line = input.line();
    if (!line) {
      break;
    }
    bytes += lines.emplace_back(*line).size();
  }
  return lines;
}

}  // namespace

Model readPointTable(ModelInput& input, Companions& /*companions*/) {
  input.expectText();
  if (input.peek(64).find('\0') != std::string_view::npos) {
    throw InputError("it is not text in UTF-8, or in UTF-16 with a byte-order mark");
  }
  const std::vector<std::string> lines = firstLinesOf(input);
  const TableLayout layout = layoutOf(lines);
  PointRows rows(layout);
  for (std::size_t i = layout.firstRow; i < lines.size(); ++i) {
    try {
      rows.read(lines[i]);
    } catch (const InputError& error) {
      throw InputError("line {}: {}", i + 1, error.what());
    }
  }
  forEachLine(input, [&](std::string_view line) { rows.read(line); });
  return std::move(rows).finish();
}

}  // namespace spindrift
