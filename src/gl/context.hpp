#pragma once

#include <functional>
#include <memory>

#include "gl/driver.hpp"

namespace spindrift::gl {

/// A further context that shares another's buffers, textures and programs, for a thread of its own.
class SharedContext {
 public:
  virtual ~SharedContext() = default;

  /// Makes it current on the calling thread, or lets go of it.
  virtual void setCurrent(bool current) = 0;
};

/// Call it, and destroy what it makes, on the first context's thread.
using MakeSharedContext = std::function<std::unique_ptr<SharedContext>()>;

/// Holds a context on a thread that has none.
class CurrentContext {
 public:
  explicit CurrentContext(SharedContext& context) : context_(context) { context_.setCurrent(true); }
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;
  ~CurrentContext() { context_.setCurrent(false); }

 private:
  SharedContext& context_;
};

}  // namespace spindrift::gl
