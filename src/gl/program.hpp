#pragma once

#include <span>
#include <string>

#include "gl/objects.hpp"

namespace spindrift::gl {

struct ShaderSource {
  GLenum stage;
  std::string text;
};

/// Compiles and links, or throws a DriverFailure with the driver's log.
Handle makeProgram(std::string_view label, std::span<const ShaderSource> sources);

}  // namespace spindrift::gl
