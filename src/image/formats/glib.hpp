#pragma once

#include <glib-object.h>

#include <memory>
#include <string>

namespace spindrift {

struct GlibUnref {
  void operator()(void* object) const { g_object_unref(object); }
};

template <class Object>
using GlibPointer = std::unique_ptr<Object, GlibUnref>;

struct GlibFree {
  void operator()(char* text) const { g_free(text); }
};

using GlibText = std::unique_ptr<char, GlibFree>;

inline std::string fromBase64(std::string text) {
  gsize length = 0;
  if (text.find('\0') > 1 && text.size() > 1) {
    g_base64_decode_inplace(text.data(), &length);
  }
  text.resize(length);
  return text;
}

class GlibError {
 public:
  GlibError() = default;
  GlibError(const GlibError&) = delete;
  GlibError& operator=(const GlibError&) = delete;
  ~GlibError() { g_clear_error(&error_); }

  /// The out parameter for a GLib call. Only the first error is kept.
  GError** slot() { return error_ == nullptr ? &error_ : nullptr; }
  [[nodiscard]] bool failed() const { return error_ != nullptr; }
  [[nodiscard]] std::string message() const {
    return failed() ? g_strchomp(error_->message) : "it ends too soon";
  }

 private:
  GError* error_ = nullptr;
};

}  // namespace spindrift
