#pragma once

#include <optional>

#include "scene/scene.hpp"

// Matches the layers, forces and obstacles of two versions of a scene.
namespace spindrift {

/// For each new item, the index of its old version. Items of one kind are matched by name, then by
/// index, and then in order.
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

/// A three-way merge: applies the edits between `before` and `after` to `other`. `other` has the
/// same layers, forces and obstacles as `before`, but may differ in any value.
Scene withEdits(Scene other, Scene before, Scene after);

}  // namespace spindrift
