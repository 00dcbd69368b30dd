#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace spindrift {

/// Parses all of `text` as a finite number, regardless of the locale.
std::optional<double> parseNumber(std::string_view text);

/// Parses a non-negative integer written as 1500, 250k, 2.5M, 1G or 1e7.
std::optional<std::int64_t> parseCount(std::string_view text);

/// The shortest text that parseCount() reads back exactly.
std::string formatCount(std::int64_t count);

std::string formatBytes(std::uint64_t bytes);

std::string_view trimmed(std::string_view text);

std::string lowerCase(std::string_view text);

/// The entry of `known` with the least edit distance to `word`. Empty if none is close.
std::string_view nearestTo(std::string_view word, std::span<const std::string_view> known);

/// The end of an error message about an unknown word: the closest match, then all allowed words.
std::string suggest(std::string_view word, std::span<const std::string_view> allowed);

}  // namespace spindrift
