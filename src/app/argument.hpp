#pragma once

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/thousands.hpp"
#include "export/shot.hpp"

namespace spindrift {

/// The value of one flag. Each parser throws an InputError that names the flag.
struct Argument {
  std::string_view flag;
  std::string_view text;

  [[noreturn]] void expected(const std::string& what) const {
    throw InputError("{} {}: expected {}", flag, text, what);
  }

  void refuseThousands(std::string_view digits) const {
    if (const std::string error = thousandsError(digits); !error.empty()) {
      throw InputError("{} {}: {}", flag, text, error);
    }
  }

  [[nodiscard]] double number(double least, double most) const {
    const std::optional<double> value = parseNumber(text);
    if (!value || *value < least || *value > most) {
      expected(fmt::format("a number from {} to {}", least, most));
    }
    return *value;
  }

  [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const {
    refuseThousands(text);
    const std::optional<std::int64_t> value = parseCount(text);
    if (!value || *value < least || *value > most) {
      expected(fmt::format("a whole number from {} to {}", least, formatCount(most)));
    }
    return *value;
  }

  [[nodiscard]] int choice(const std::vector<std::string_view>& names) const {
    const auto found = std::ranges::find(names, lowerCase(text));
    if (found == names.end()) {
      throw InputError("{} {}: {}", flag, text, suggest(text, names));
    }
    return static_cast<int>(found - names.begin());
  }

  /// Parses two numbers with one of `separators` between them.
  [[nodiscard]] glm::dvec2 pair(std::string_view separators, std::string_view form, double least,
                                double most, bool integers) const {
    const std::size_t at = text.find_first_of(separators, 1);
    const std::size_t next =
        at == std::string_view::npos ? at : text.find_first_not_of(' ', at + 1);
    if (integers) {
      refuseThousands(text.substr(0, at));
      refuseThousands(text.substr(std::min(next, text.size())));
    }
    const glm::dvec2 both(
        parseNumber(text.substr(0, at)).value_or(NAN),
        next == std::string_view::npos ? NAN : parseNumber(text.substr(next)).value_or(NAN));
    for (const double value : {both.x, both.y}) {
      if (!(value >= least && value <= most) || (integers && value != std::floor(value))) {
        expected(fmt::format("{}, each from {} to {}", form, least, most));
      }
    }
    return both;
  }

  [[nodiscard]] Size size(std::string_view form, int most) const {
    const glm::dvec2 sides = pair("xX", form, 1, most, true);
    return {static_cast<int>(sides.x), static_cast<int>(sides.y)};
  }

  [[nodiscard]] FrameSpan frames() const {
    constexpr std::int64_t most = 1'000'000'000'000;
    if (text.find('-') == std::string_view::npos) {
      return {whole(0, most), whole(0, most)};
    }
    const glm::dvec2 ends = pair("-", "A-B", 0, most, true);
    if (ends.x > ends.y) {
      expected("A-B, with A no later than B");
    }
    return {static_cast<std::int64_t>(ends.x), static_cast<std::int64_t>(ends.y)};
  }

  [[nodiscard]] FrameRate rate() const {
    const std::optional<FrameRate> value = parseFrameRate(text);
    if (!value) {
      expected(fmt::format("a rate from {} to {}, such as 30, 29.97 or 30000/1001", minFrameRate,
                           maxFrameRate));
    }
    return *value;
  }
};

}  // namespace spindrift
