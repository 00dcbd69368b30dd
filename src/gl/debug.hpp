#pragma once

#include <string_view>

namespace spindrift::gl {

/// Whether SPINDRIFT_GL_DEBUG asks for debug contexts, and for all their messages on stderr.
bool debugging();

/// Enables debug output, which explains errors. The current context must be OpenGL 4.3 or later.
void listenForMessages();

/// Throws a DriverFailure if GL has recorded an error.
void throwOnError(std::string_view doing);

/// Names the commands of a scope in a frame debugger.
class DebugGroup {
 public:
  explicit DebugGroup(std::string_view name);
  DebugGroup(const DebugGroup&) = delete;
  DebugGroup& operator=(const DebugGroup&) = delete;
  ~DebugGroup();
};

}  // namespace spindrift::gl
