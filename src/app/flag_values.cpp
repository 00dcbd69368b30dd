#include "app/flag_values.hpp"

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/lists.hpp"

namespace spindrift {

namespace {

/// The option that a word such as `--count` or `--count=5` names, in any command.
const CLI::Option* optionNamedBy(const std::string& word, const CLI::App& app) {
  const std::string name = word.substr(0, word.find('='));
  const CLI::Option* option = name.starts_with('-') ? app.get_option_no_throw(name) : nullptr;
  for (const CLI::App* command : app.get_subcommands({})) {
    option = option != nullptr ? option : optionNamedBy(name, *command);
  }
  return option;
}

}  // namespace

std::vector<std::string> wordsToParse(const CLI::App& app, const std::vector<std::string>& words) {
  std::vector<std::string> result;
  auto word = words.begin();
  for (; word != words.end() && *word != "--"; ++word) {
    const CLI::Option* option = optionNamedBy(*word, app);
    const std::size_t equals = word->find('=');
    const auto next = word + 1;
    if (option == nullptr || option->get_items_expected_max() == 0) {
      result.push_back(*word);
    } else if (equals != std::string::npos) {
      append(result, {word->substr(0, equals), word->substr(equals + 1)});
    } else if (next == words.end()) {
      throw InputError("{0}: its value is missing", *word);
    } else if (optionNamedBy(*next, app) != nullptr) {
      throw InputError("{0}: its value is missing; if that is {1}, write {0}={1}", *word, *next);
    } else {
      append(result, {*word, *next});
      ++word;
    }
  }
  result.insert(result.end(), word, words.end());
  return {result.rbegin(), result.rend()};
}

}  // namespace spindrift
