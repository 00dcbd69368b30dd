#pragma once

#include <functional>
#include <memory>

#include "gl/driver.hpp"

namespace spindrift::gl {

/// A context for another thread, which shares the first context's buffers, textures and programs.
class SharedContext {
 public:
  virtual ~SharedContext() = default;

  virtual void setCurrent(bool current) = 0;
};

/// Call this, and destroy its result, on the first context's thread.
using MakeSharedContext = std::function<std::unique_ptr<SharedContext>()>;

/// Makes a context current for a scope, on a thread that has no other context.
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
