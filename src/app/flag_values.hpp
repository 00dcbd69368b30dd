#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace spindrift {

/// CLI11 gives a flag the next word whenever its own value is empty, even if that word is a flag.
/// This keeps each value with its flag, and throws an InputError if one is missing. The result is
/// in reverse order, as CLI11 takes it.
std::vector<std::string> wordsToParse(const CLI::App& app, const std::vector<std::string>& words);

}  // namespace spindrift
