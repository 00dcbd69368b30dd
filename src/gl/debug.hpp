#pragma once

#include <string_view>

#include "base/error.hpp"

namespace spindrift::gl {

/// The card was reset. The context and all that shares with it are lost, but new ones may work.
class ContextLost : public DriverFailure {
 public:
  ContextLost() : DriverFailure("the graphics card was reset") {}
};

/// Whether SPINDRIFT_GL_DEBUG asks for debug contexts, and for all their messages on stderr.
bool debugging();

/// Enables debug output, which explains errors. The current context must be OpenGL 4.3 or later.
void listenForMessages();

/// Throws a DriverFailure if GL has recorded an error.
void throwOnError(std::string_view doing);

/// Throws ContextLost after a reset. Some drivers report one only when asked, so ask before
/// trusting a result. That can take a system call, which is too slow for every pass.
void throwIfReset();

/// Names the commands of a scope in a frame debugger.
class DebugGroup {
 public:
  explicit DebugGroup(std::string_view name);
  DebugGroup(const DebugGroup&) = delete;
  DebugGroup& operator=(const DebugGroup&) = delete;
  ~DebugGroup();
};

}  // namespace spindrift::gl
