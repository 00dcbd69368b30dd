#pragma once

#include <map>

#include "scene/scene.hpp"

namespace spindrift::ui {

/// Keeps a layer's reference count sensible while its count is edited.
///
/// An adding layer gives the same light at any count, so a few particles that had to carry the
/// light of many would burn white. The reference count therefore follows the count down, and comes
/// back with it.
class LightKeeper {
 public:
  /// Whether a layer that states no reference count gains light with its count, as in a file, or
  /// keeps its light, as under `--count`.
  enum class Gain { light, detail };

  void adjust(Scene& edited, const Scene& before, Gain gain);

 private:
  struct Origin {
    std::int64_t count = 0;
    std::int64_t reference = 0;
    std::int64_t adjusted = -1;  ///< If the layer has another, that is the user's choice.
  };
  std::map<std::string, Origin> origins_;
};

}  // namespace spindrift::ui
