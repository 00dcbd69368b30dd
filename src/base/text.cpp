#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/thousands.hpp"

namespace spindrift {

namespace {

struct Suffix {
  char letter;
  std::int64_t factor;
};

constexpr std::array<Suffix, 3> suffixes{{{'G', 1'000'000'000}, {'M', 1'000'000}, {'k', 1000}}};

char lowered(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (lowered(letter) == lowered(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<double> parseNumber(std::string_view text) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end && std::isfinite(number) ? std::optional(number)
                                                                      : std::nullopt;
}

std::optional<std::int64_t> parseCount(std::string_view text) {
  if (!thousandsError(text).empty()) {
    return std::nullopt;
  }
  double factor = 1;
  for (const Suffix& suffix : suffixes) {
    if (!text.empty() && lowered(text.back()) == lowered(suffix.letter)) {
      factor = static_cast<double>(suffix.factor);
      text.remove_suffix(1);
      break;
    }
  }
  const double count = parseNumber(text).value_or(-1) * factor;
  if (count < 0 || count > 1e18 || std::abs(count - std::round(count)) > 1e-4) {
    return std::nullopt;
  }
  return std::llround(count);
}

std::string formatCount(std::int64_t count) {
  for (const Suffix& suffix : suffixes) {
    if (count >= std::max<std::int64_t>(suffix.factor, 10'000) &&
        count % (suffix.factor / 100) == 0) {
      return fmt::format("{}{}", static_cast<double>(count) / static_cast<double>(suffix.factor),
                         suffix.letter);
    }
  }
  return std::to_string(count);
}

std::string formatBytes(std::uint64_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / (1 << 20);
  return mebibytes < 1024 ? fmt::format("{:.4g} MiB", std::round(mebibytes * 10) / 10)
                          : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), lowered);
  return lower;
}

std::string_view nearestTo(std::string_view word, std::span<const std::string_view> known) {
  word = word.substr(0, 64);
  std::string_view nearest;
  std::size_t least = word.size() / 3 + 2;
  for (const std::string_view candidate : known) {
    if (const std::size_t distance = editDistance(word, candidate); distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view word, std::span<const std::string_view> allowed) {
  const std::string_view nearest = nearestTo(word, allowed);
  const std::string hint = nearest.empty() ? "" : fmt::format("did you mean '{}'? ", nearest);
  return allowed.empty() ? "there are none"
                         : fmt::format("{}allowed: {}", hint, fmt::join(allowed, ", "));
}

}  // namespace spindrift
