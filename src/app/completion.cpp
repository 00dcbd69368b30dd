#include "app/completion.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/lists.hpp"
#include "cpu/cpu_backend.hpp"
#include "scene/builtin.hpp"

namespace spindrift {

namespace {

struct Candidates {
  std::vector<std::string> words;
  bool files = false;
};

const CLI::Option* flagWithValue(const CLI::App& command, const std::string& word) {
  const CLI::Option* flag = word.starts_with('-') ? command.get_option_no_throw(word) : nullptr;
  return flag != nullptr && flag->get_items_expected_max() > 0 ? flag : nullptr;
}

/// The form in the help, such as `FILE|system|mic`, has its literal values in lower case.
Candidates valuesOf(const CLI::Option& option) {
  if (option.check_lname("isa")) {
    return {usableInstructionSets()};
  }
  Candidates values;
  for (const std::string& form : CLI::detail::split(option.get_type_name(), '|')) {
    values.files = values.files || form == "FILE" || form == "OUT";
    if (!form.empty() && form == CLI::detail::to_lower(form)) {
      values.words.push_back(form);
    }
  }
  return values;
}

Candidates flagsOf(const CLI::App& command) {
  Candidates flags;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      if (!option->get_group().empty()) {
        flags.words.push_back("--" + name);
      }
    }
  }
  return flags;
}

Candidates operandsOf(const CLI::App& command) {
  if (command.get_option_no_throw("SCENE") != nullptr) {
    return {{builtinSceneNames().begin(), builtinSceneNames().end()}, true};
  }
  const CLI::Option* shell = command.get_option_no_throw("SHELL");
  return shell != nullptr ? valuesOf(*shell)
                          : Candidates{.files = command.get_option_no_throw("FILE") != nullptr};
}

}  // namespace

std::string completionsOf(const CLI::App& app, std::vector<std::string> words) {
  std::string typed = words.empty() ? "" : words.back();
  words.resize(std::max<std::size_t>(words.size(), 1) - 1);
  const std::vector<const CLI::App*> commands = app.get_subcommands({});
  const auto named =
      std::ranges::find(commands, words.empty() ? "" : words.front(), &CLI::App::get_name);
  const CLI::App& command = named != commands.end() ? **named : app;

  std::string prefix;
  if (const std::size_t equals = typed.find('=');
      typed.starts_with("--") && equals != std::string::npos) {
    words.push_back(typed.substr(0, equals));
    prefix = typed.substr(0, equals + 1);
    typed.erase(0, equals + 1);
  }
  const CLI::Option* flag = words.empty() ? nullptr : flagWithValue(command, words.back());
  Candidates candidates = flag != nullptr          ? valuesOf(*flag)
                          : typed.starts_with('-') ? flagsOf(command)
                                                   : operandsOf(command);
  if (words.empty() && !typed.starts_with('-')) {
    append(candidates.words, vectorOf<std::string>(commands, &CLI::App::get_name));
  }
  std::string lines = candidates.files ? "files\n" : "words\n";
  for (const std::string& word : candidates.words) {
    if (word.starts_with(typed)) {
      lines.append(prefix).append(word).append("\n");
    }
  }
  return lines;
}

}  // namespace spindrift
