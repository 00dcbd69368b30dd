#pragma once

#include <optional>

#include "scene/scene.hpp"

// Which parts of one version of a scene carry on in another.
namespace spindrift {

/// The old item that each new one continues: its namesake, or else one whose name has gone.
template <class Named>
std::vector<std::optional<std::size_t>> matchByName(const std::vector<Named>& before,
                                                    const std::vector<Named>& after) {
  std::vector<std::optional<std::size_t>> places(after.size());
  std::vector<bool> taken(before.size());
  const auto pairUp = [&](auto matches) {
    for (std::size_t i = 0; i < after.size(); ++i) {
      for (std::size_t old = 0; old < before.size() && !places[i]; ++old) {
        bool sameKind = true;
        if constexpr (requires { after[i].kind; }) {
          sameKind = before[old].kind == after[i].kind;
        }
        if (!taken[old] && sameKind && matches(old, i)) {
          places[i] = old;
          taken[old] = true;
        }
      }
    }
  };
  pairUp([&](std::size_t old, std::size_t i) { return before[old].name == after[i].name; });
  pairUp([](std::size_t old, std::size_t i) { return old == i; });
  pairUp([](std::size_t /*old*/, std::size_t /*i*/) { return true; });
  return places;
}

/// Makes the edits that led from `before` to `after` on `other` instead, which has the layers,
/// forces and obstacles of `before`, and may differ in any value.
Scene withEdits(Scene other, Scene before, Scene after);

}  // namespace spindrift
