#pragma once

#include <map>
#include <string>
#include <string_view>

namespace spindrift::gpu {

/// Generated files, keyed by the names under which shaders include them.
using WrittenFiles = std::map<std::string_view, std::string>;

/// Returns the dialect and then a file of shaders/, with each include expanded once. #line
/// directives number the files for the driver's messages, and the last line lists those numbers.
std::string assembleGlsl(std::string_view file, const WrittenFiles& written, int dimensions = 2);

}  // namespace spindrift::gpu
