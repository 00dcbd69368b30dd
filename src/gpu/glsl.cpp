#include "gpu/glsl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "base/resources.hpp"

namespace spindrift::gpu {

namespace {

/// Appends a file to `text` with its includes expanded, unless it is already one of `files`.
void expand(const std::string& file, const WrittenFiles& written, std::vector<std::string>& files,
            std::string& text) {
  constexpr std::string_view directive = "#include \"";
  if (std::ranges::find(files, file) != files.end()) {
    return;
  }
  files.push_back(file);
  const std::size_t number = files.size();
  text += fmt::format("#line 1 {}\n", number);
  std::istringstream lines(written.contains(file) ? written.at(file)
                                                  : std::string(resource("shaders/" + file)));
  int next = 2;
  for (std::string line; std::getline(lines, line); ++next) {
    if (line.starts_with(directive)) {
      expand(line.substr(directive.size(), line.rfind('"') - directive.size()), written, files,
             text);
      line = fmt::format("#line {} {}", next, number);
    }
    text += line == "#pragma once" ? "\n" : line + "\n";
  }
}

}  // namespace

std::string assembleGlsl(std::string_view file, const WrittenFiles& written, int dimensions) {
  std::vector<std::string> files;
  std::string text = fmt::format("#version 430 core\n#define DIMENSIONS {}\n", dimensions);
  expand("passes/dialect.glsl", written, files, text);
  expand(std::string(file), written, files, text);
  text += "// Files:";
  for (std::size_t number = 1; const std::string& name : files) {
    text += fmt::format(" {}={}", number++, name);
  }
  return text + "\n";
}

}  // namespace spindrift::gpu
