#include "gpu/glsl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "base/resources.hpp"

namespace spindrift::gpu {

namespace {

class Assembler {
 public:
  explicit Assembler(const WrittenFiles& written) : written_(written) {}

  void include(const std::string& file) {
    constexpr std::string_view directive = "#include \"";
    if (std::ranges::find(files_, file) != files_.end()) {
      return;
    }
    files_.push_back(file);
    const std::size_t number = files_.size();
    text_ += fmt::format("#line 1 {}\n", number);
    std::istringstream lines(written_.contains(file) ? written_.at(file)
                                                     : std::string(resource("shaders/" + file)));
    int next = 2;
    for (std::string line; std::getline(lines, line); ++next) {
      if (line.starts_with(directive)) {
        include(line.substr(directive.size(), line.rfind('"') - directive.size()));
        line = fmt::format("#line {} {}", next, number);
      }
      text_ += line == "#pragma once" ? "\n" : line + "\n";
    }
  }

  std::string finish() {
    text_ += "// Files:";
    for (std::size_t number = 1; const std::string& file : files_) {
      text_ += fmt::format(" {}={}", number++, file);
    }
    return text_ + "\n";
  }

 private:
  const WrittenFiles& written_;
  std::vector<std::string> files_;
  std::string text_ = "#version 430 core\n";
};

}  // namespace

std::string assembleGlsl(std::string_view file, const WrittenFiles& written) {
  Assembler assembler(written);
  assembler.include("passes/dialect.glsl");
  assembler.include(std::string(file));
  return assembler.finish();
}

}  // namespace spindrift::gpu
