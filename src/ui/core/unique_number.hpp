#pragma once

#include <cstdint>

namespace spindrift::ui {

/// A number that no earlier call gave, and never 0. Revisions and seeks take theirs from here, so
/// one document's can never be mistaken for another's. Only the window's thread may call it.
inline std::uint64_t uniqueNumber() {
  static std::uint64_t last = 0;
  return ++last;
}

}  // namespace spindrift::ui
