#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace spindrift {

/// The whole of `text` as a finite number, in any locale.
std::optional<double> parseNumber(std::string_view text);

/// A whole number written as 1500, 250k, 2.5M, 1G or 1e7.
std::optional<std::int64_t> parseCount(std::string_view text);

/// The shortest text that parseCount() reads back exactly.
std::string formatCount(std::int64_t count);

std::string formatBytes(std::uint64_t bytes);

std::string_view trimmed(std::string_view text);

std::string lowerCase(std::string_view text);

/// The one of `known` that an unknown word is most like, or nothing if none is near.
std::string_view nearestTo(std::string_view word, std::span<const std::string_view> known);

/// The end of a message about an unknown word: the nearest of `allowed` if one is near, and all.
std::string suggest(std::string_view word, std::span<const std::string_view> allowed);

}  // namespace spindrift
