#pragma once

#include <map>
#include <string>
#include <string_view>

namespace spindrift::gpu {

/// Files that the host writes, by the names under which shaders include them.
using WrittenFiles = std::map<std::string_view, std::string>;

/// The whole text of a file of shaders/, after the dialect, with each file that it includes in
/// place once. #line gives each a number for drivers' messages, and the last line lists them.
std::string assembleGlsl(std::string_view file, const WrittenFiles& written);

}  // namespace spindrift::gpu
