#include "model/formats/table_row.hpp"

#include <string>

#include "base/text.hpp"
#include "model/input.hpp"

namespace spindrift {

std::optional<std::string_view> commentIn(std::string_view line) {
  line = trimmed(line);
  if (!line.empty() && line[0] != '#' && line[0] != '%' && !line.starts_with("//")) {
    // Spreadsheets write an empty row as its delimiters.
    const bool empty =
        (line[0] == ',' || line[0] == ';') && line.find_first_not_of(",; ") == std::string::npos;
    return empty ? std::optional<std::string_view>("") : std::nullopt;
  }
  return trimmed(line.substr(std::min(line.find_first_not_of("#%/"), line.size())));
}

void splitRow(std::string_view line, char delimiter, std::vector<std::string_view>& fields) {
  const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
  const auto delimits = [&](char letter) {
    return letter == delimiter || (delimiter == ' ' && letter == '\t');
  };
  fields.clear();
  for (std::size_t at = 0; at <= line.size(); ++at) {
    while (at < line.size() && isBlank(line[at]) && (delimiter != '\t' || line[at] == ' ')) {
      ++at;
    }
    if (delimiter == ' ' && (at == line.size() || line[at] == '#')) {
      return;
    }
    const std::size_t start = at;
    bool quoted = false;
    bool comment = false;
    for (; at < line.size() && (quoted || !delimits(line[at])) && !comment; ++at) {
      quoted = quoted != (line[at] == '"' && line[start] == '"');
      comment = !quoted && line[at] == ' ' && line.substr(at).starts_with(" # ");
    }
    std::string_view field = line.substr(start, at - start);
    while (!field.empty() && isBlank(field.back())) {
      field.remove_suffix(1);
    }
    if (field.size() >= 2 && (field[0] == '"' || field[0] == '\'') && field.back() == field[0]) {
      field = trimmed(field.substr(1, field.size() - 2));
    }
    fields.push_back(field);
    if (comment) {
      return;
    }
  }
}

std::optional<double> parseField(std::string_view field) {
  if (const std::optional<double> number = parseReal(field)) {
    return number;
  }
  std::string copy(field);
  // Some spreadsheets write the typographic minus sign.
  if (constexpr std::string_view minus = "\xe2\x88\x92"; copy.starts_with(minus)) {
    copy.replace(0, minus.size(), "-");
  }
  if (const std::size_t comma = copy.find(','); comma < copy.size() - 1) {
    copy[comma] = '.';
  }
  return parseReal(copy);
}

bool isMissingValue(std::string_view field) {
  const std::string word = lowerCase(field);
  return word.empty() || word == "na" || word == "n/a" || word == "#n/a" || word == "null";
}

}  // namespace spindrift
