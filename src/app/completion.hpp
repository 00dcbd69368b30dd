#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace spindrift {

/// The scripts in packaging/completions give this as the first argument, before the typed words.
constexpr std::string_view completionRequest = "__complete";

/// Lists what the last of `words` could become, one to a line. A first line, `files` or `words`,
/// says whether the shell should offer files too.
std::string completionsOf(const CLI::App& app, std::vector<std::string> words);

}  // namespace spindrift
