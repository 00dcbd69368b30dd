#pragma once

#include <functional>
#include <string>
#include <vector>

#include "import/open.hpp"

namespace spindrift {

enum class Advance { byHand, bySeconds, byBars };

/// The scenes of a show, and how one gives way to the next.
struct SetList {
  std::vector<std::string> scenes;  ///< Built-in names, or files.
  Advance advance = Advance::byHand;
  double every = 30;
  double fadeSeconds = 2;
  /// Opens one, with what the command line holds for all. It is called on another thread.
  std::function<OpenedScene(const std::string&)> open = [](const std::string& name) {
    return openScene(name);
  };
};

}  // namespace spindrift
